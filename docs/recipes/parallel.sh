#!/usr/bin/env bash
# Makes a poster or a video in shards with GNU parallel, and merges them.
#   parallel.sh SHARDS OUTPUT render|video [FILE] [flags]
# GNU parallel reads its options from $PARALLEL. For machines that share this folder:
#   PARALLEL='--jobs 1 --sshlogin node1,node2 --workdir .' parallel.sh 16 zoom.mp4 video deep.kfr
set -euo pipefail
shards=$1 output=$2
shift 2
pieces=$output.shards

# The whole command is read as an argument list, so that no name is taken for a replacement string.
words=(mandelscope "$@" -o "$pieces" --shard)
for ((shard = 1; shard <= shards; shard++)); do
  printf '%s\0' "${words[@]}" "$shard/$shards"
done | parallel --null -N $((${#words[@]} + 1)) --retries 3 env

mandelscope merge "$pieces" -o "$output"
