#!/usr/bin/env bash
# One task of a job array: runs one shard, and goes back into the queue if its time runs out.
#   shard.sbatch SYLVER CONFIG OUTPUT SHARDS MAX_REQUEUES [FLAG...]
# SLURM runs a copy of this file, so every path comes as an argument. scripts/submit.sh gives them.
set -uo pipefail
sylver=$1 config=$2 output=$3 shards=$4 max_requeues=$5
shift 5

# SLURM signals only this shell. USR1 warns of the time limit; TERM means that the job is being ended.
warned=false
child=
trap 'warned=true; [[ -z $child ]] || kill -USR1 "$child" 2>/dev/null' USR1
trap '[[ -z $child ]] || kill -TERM "$child" 2>/dev/null' TERM

echo "$(date '+%F %T') shard $SLURM_ARRAY_TASK_ID of $shards starts on $(hostname), requeued ${SLURM_RESTART_COUNT:-0} times"
"$sylver" run "$config" --output "$output" --shard "$SLURM_ARRAY_TASK_ID/$shards" "$@" &
child=$!
! $warned || kill -USR1 "$child"
# A signal ends a wait early. Once the child is gone, a last wait gives its own status.
while kill -0 "$child" 2>/dev/null; do wait "$child"; done
wait "$child"
status=$?

# A warning that comes before the program can catch it kills the program.
if $warned && ((status == 75 || status == 128 + $(kill -l USR1))); then
  if ((${SLURM_RESTART_COUNT:-0} < max_requeues)); then
    echo "Saved; going back into the queue."
    # The plain job number of the last task would requeue the whole array.
    scontrol requeue "${SLURM_ARRAY_JOB_ID}_${SLURM_ARRAY_TASK_ID}"
  else
    echo "Saved, but requeued $max_requeues times already. Submit the job again to go on."
  fi
  exit 75
fi
exit "$status"
