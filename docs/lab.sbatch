#!/usr/bin/env bash
# Runs a lab experiment as a Slurm job array, one shard for each task:
#
#   job=$(sbatch --parsable --array=1-16 lab.sbatch shards compare experiment.toml)
#   sbatch --dependency="afterany:${job%%;*}" --wrap 'hence lab merge shards/* --out results'
#
# On some clusters `sbatch --parsable` prints `id;cluster`, of which the second line takes the id.
# The first argument is a folder that all nodes share, and the rest go to `hence lab`. After a time
# limit or a failure, submit the same line again: each shard goes on from where it stopped.
# HENCE names the program, if it is not `hence` on the PATH.
#SBATCH --job-name=hence-lab
#SBATCH --cpus-per-task=1
#SBATCH --time=01:00:00
#SBATCH --requeue
set -euo pipefail

if (($# < 3)) || [[ ${SLURM_ARRAY_TASK_MIN:-} != 1 ||
    ${SLURM_ARRAY_TASK_MAX:-} != "${SLURM_ARRAY_TASK_COUNT:-}" ]]; then
    echo 'usage: sbatch --array=1-N lab.sbatch FOLDER compare|ablate|confluence ARGUMENT...' >&2
    exit 2
fi
folder=$1
shift

exec "${HENCE:-hence}" lab "$@" --jobs "${SLURM_CPUS_PER_TASK:-1}" \
    --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" --out "$folder/$SLURM_ARRAY_TASK_ID"
