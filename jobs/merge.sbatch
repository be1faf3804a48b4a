#!/usr/bin/env bash
# Joins the shards once the array has ended, well or badly. If any is missing, the log names it.
#   merge.sbatch SYLVER CONFIG OUTPUT [FLAG...]
set -e
sylver=$1 config=$2 output=$3
shift 3

exec "$sylver" merge "$config" --output "$output" "$@"
