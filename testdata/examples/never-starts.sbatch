#!/bin/bash
#SBATCH --job-name=relax
#SBATCH --partition=debug
#SBATCH --ntasks=8
#SBATCH --time=4:00:00

set -euo pipefail
module load openmpi
srun ./relax structure.xyz
