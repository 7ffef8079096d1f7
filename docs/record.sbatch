#!/bin/bash
#SBATCH --job-name=queencount
#SBATCH --cpus-per-task=16
#SBATCH --mem-per-cpu=600M
#SBATCH --time=24:00:00
#SBATCH --requeue
# On processors:     sbatch --array=1-K record.sbatch N K
# On graphics cards: sbatch --array=1-K --gres=gpu:1 --cpus-per-task=2 --mem-per-cpu=4G record.sbatch N K gpu
# The time limit ends a shard for good. Submit the --array that `queencount journal merge` prints, until it prints a total.
set -eu
n=$1
shards=$2
device=${3:-cpu}
# With exec, Slurm's SIGTERM reaches queencount, which saves its journal and stops.
exec queencount count "$n" --method stars --shard "$SLURM_ARRAY_TASK_ID/$shards" --threads "$SLURM_CPUS_PER_TASK" \
  --device "$device" --journal "q$n-stars-$SLURM_ARRAY_TASK_ID-of-$shards.journal"
