#!/bin/bash
#SBATCH --ntasks=2 --mem=1G
srun sleep 4
