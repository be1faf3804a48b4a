#!/usr/bin/env bash
# Stands in for sbatch, squeue, scancel, scontrol and sleep, under links of those names, where a real cluster of one
# node cannot show a case. It adds each call to the file `calls`, and then runs $ON_sbatch, $ON_squeue and so on.
command=${0##*/}
echo "$command $*" >>calls
action=ON_$command
# shellcheck disable=SC2034  # For the actions.
number=$((100 + $(grep -c '^sbatch' calls)))
eval "${!action:-}"
