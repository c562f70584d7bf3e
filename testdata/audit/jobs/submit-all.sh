#!/bin/sh
# Jobs 1 to 7, with what makes accounting hard to read.
set -e
sbatch --job-name 'a|b
c' --comment 'x | y' ./steps.sh one 'two words'
sbatch --mem-per-cpu=3G --wrap 'echo a | cat
sleep 4'
scancel "$(sbatch --parsable --hold steps.sh)"
sbatch requeue.sh
scancel "$(sbatch --parsable --hold parts.sh)"
sbatch --hold --array=1-9:2,20%2 train.sbatch
