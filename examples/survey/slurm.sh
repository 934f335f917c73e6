#!/bin/sh
#SBATCH --job-name=patience-survey
#SBATCH --cpus-per-task=1
#SBATCH --mem=2200M
#SBATCH --requeue
#
# Runs one shard of a survey for each task of a Slurm array. A task that is requeued carries on.
#
#   sbatch --array=1-100 slurm.sh FOLDER 100 GAME FIRST..LAST [more arguments of patience survey]
#   patience merge FOLDER/*.jsonl
set -eu
folder=$1 shards=$2
shift 2
mkdir -p "$folder"

exec patience survey "$@" --jobs "${SLURM_CPUS_PER_TASK:-1}" \
    --shard "$SLURM_ARRAY_TASK_ID/$shards" --out "$folder/$SLURM_ARRAY_TASK_ID.jsonl"
