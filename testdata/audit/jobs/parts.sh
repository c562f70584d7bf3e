#!/bin/bash
#SBATCH --ntasks=1 --mem=1G
#SBATCH hetjob
#SBATCH --ntasks=2 --mem=3G
sleep 1
