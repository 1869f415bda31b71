#!/bin/bash
# Submit with `sbatch search.slurm`. If the job is ended or requeued, submit it again: it goes on
# from its checkpoint, on whatever number of ranks it gets.
#SBATCH --job-name=lawsmith
#SBATCH --nodes=4
#SBATCH --ntasks-per-node=1
#SBATCH --cpus-per-task=16
#SBATCH --time=04:00:00
#SBATCH --signal=TERM@60
set -euo pipefail

run=runs/welds
threads=${SLURM_CPUS_PER_TASK:-1}
launch=(mpirun -n "${SLURM_NTASKS:?}" --bind-to none lawsmith)

if [[ -f $run/experiment.yaml ]]; then
  "${launch[@]}" resume $run --threads "$threads"
else
  "${launch[@]}" run search.yaml --out $run --threads "$threads" "$@"
fi
