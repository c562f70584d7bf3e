#!/bin/bash
#SBATCH --job-name=align
#SBATCH --partition=shared
#SBATCH --time=1:00:00
#SBATCH --mem=3G
#SBATCH --output=align_%j.log

module load bwa
bwa mem ref.fa reads.fq > "aligned_$SLURM_JOB_ID.sam"
