#!/usr/bin/env bash
# Submits a poster or a video as a Slurm job array, and a merge that starts when the array has ended.
#   slurm.sh SHARDS OUTPUT render|video [FILE] [flags]
# Run it in a folder that all nodes share. sbatch reads options from variables, such as SBATCH_PARTITION and
# SBATCH_GRES=gpu:1; CPUS is the number of cores for each task. If the merge names missing pieces, submit the
# same command again: finished pieces are kept.
set -euo pipefail
shards=$1 output=$2
shift 2
pieces=$output.shards
options=(--parsable --requeue --cpus-per-task "${CPUS:-1}")

array=$(sbatch "${options[@]}" --job-name mandelscope --array "1-$shards" /dev/stdin "$@" -o "$pieces" <<'SCRIPT'
#!/bin/sh
exec mandelscope "$@" --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" --threads "$SLURM_CPUS_PER_TASK"
SCRIPT
)

sbatch "${options[@]}" --job-name mandelscope-merge --dependency "afterany:${array%%;*}" \
  /dev/stdin "$pieces" -o "$output" <<'SCRIPT'
#!/bin/sh
exec mandelscope merge "$@" --threads "$SLURM_CPUS_PER_TASK"
SCRIPT
