#!/bin/bash
#SBATCH --job-name=queencount
#SBATCH --cpus-per-task=16
#SBATCH --mem-per-cpu=1200M
#SBATCH --time=24:00:00
#SBATCH --requeue
# Usage: sbatch --array=1-K record.sbatch N K
# Submit the same array again until `queencount journal merge` gives a total. A finished shard ends at once.
set -eu
n=$1
shards=$2
# With exec, Slurm's SIGTERM reaches queencount, which saves its journal and stops.
exec queencount count "$n" --shard "$SLURM_ARRAY_TASK_ID/$shards" --threads "$SLURM_CPUS_PER_TASK" \
  --journal "q$n-$SLURM_ARRAY_TASK_ID-of-$shards.journal"
