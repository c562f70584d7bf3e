#!/bin/bash
#SBATCH --mem=3G
#SBATCH --time=10
#SBATCH --array=1-3
held=$(head -c "$((SLURM_ARRAY_TASK_ID * 30))M" /dev/zero | tr '\0' a)
sleep 4
echo "${#held}"
