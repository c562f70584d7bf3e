#!/bin/bash
#SBATCH --job-name=train
#SBATCH --partition=gpu
#SBATCH --gres=gpu:a100:2
#SBATCH --cpus-per-task=16
#SBATCH --mem=64G
#SBATCH --time=12:00:00
#SBATCH --array=0-2
#SBATCH --output=train_%A_%a.log

set -euo pipefail
export PYTHONUNBUFFERED=1
source "$HOME/envs/train/bin/activate"

rates=(0.1 0.01 0.001)
rate=${rates[$SLURM_ARRAY_TASK_ID]}
results="results/rate_$rate"
mkdir -p "$results"

torchrun --standalone --nproc-per-node=2 train.py \
	--learning-rate "$rate" \
	--output "$results"
