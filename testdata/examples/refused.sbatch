#!/bin/bash
#SBATCH --job-name=align
#SBATCH --cpu-per-task=4
#SBATCH --mem=1.5G
#SBATCH --time=2:00:00

set -euo pipefail
bwa mem -t "$SLURM_CPUS_PER_TASK" reference.fa reads.fq >aligned.sam
