#!/bin/bash
#SBATCH --mem=100M
sleep 2
scontrol requeuehold "$SLURM_JOB_ID"
sleep 60
