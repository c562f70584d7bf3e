#!/bin/bash
#SBATCH --job-name=fit
#SBATCH --mem=3G
#SBATCH --time=1:00:00

srun ./fit input.dat
