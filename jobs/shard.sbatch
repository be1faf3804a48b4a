#!/usr/bin/env bash
# One task of a job array: runs one shard, and goes back into the queue if its time runs out.
#   shard.sbatch SYLVER CONFIG OUTPUT SHARDS MAX_REQUEUES [FLAG...]
# SLURM runs a copy of this file, so every path comes as an argument. scripts/submit.sh gives them.
sylver=$1 config=$2 output=$3 shards=$4 max_requeues=$5
shift 5

# SLURM signals only this shell. USR1 warns of the time limit; any other signal means that the job is being ended.
warned=false ended=false child=
trap 'warned=true signalled=true; [[ -z $child ]] || kill -USR1 "$child" 2>/dev/null' USR1
trap 'ended=true signalled=true; [[ -z $child ]] || kill -TERM "$child" 2>/dev/null' TERM INT HUP QUIT USR2 XCPU

echo "$(date '+%F %T') shard $SLURM_ARRAY_TASK_ID of $shards starts on $(hostname), requeued ${SLURM_RESTART_COUNT:-0} times"
"$sylver" run "$config" --output "$output" --shard "$SLURM_ARRAY_TASK_ID/$shards" "$@" &
child=$!
! $warned || kill -USR1 "$child"
! $ended || kill -TERM "$child"
# A signal ends a wait early, even if the child has just gone. Only an undisturbed wait gives the child's status.
while true; do
  signalled=false
  wait "$child"
  status=$?
  $signalled || break
done
# If a signal ends the child and reaches this shell at the same moment, bash loses the status, and gives -1.
((status >= 0)) || status=75

# A warning that comes before the program can catch it kills the program.
if ! $warned || ((status != 75 && status != 128 + $(kill -l USR1))); then exit "$status"; fi

# The plain job number of the last task would name the whole array.
task=${SLURM_ARRAY_JOB_ID}_${SLURM_ARRAY_TASK_ID}
is_being_ended() {
  # The controller knows of an scancel before its signal arrives here.
  local state
  state=$(unset "${!SQUEUE_@}" && squeue --noheader --jobs="$task" --states=all --format=%T 2>/dev/null)
  $ended || [[ $state =~ CANCELLED|COMPLETING|PENDING|REQUEUE ]]
}

if is_being_ended; then
  echo "Saved. The job was ended meanwhile, so it does not go back into the queue."
  exit 75
elif ((${SLURM_RESTART_COUNT:-0} >= max_requeues)); then
  echo "Saved, but requeued $max_requeues times already. Submit the job again to go on."
  exit 75
fi

# A busy controller may fail to answer, whether or not it has obeyed. All tries fit in the usual warning of two minutes.
most_tries=5 pause=5
echo "Saved; asking to go back into the queue."
for ((try = 1; try <= most_tries; try++)); do
  if scontrol requeue "$task"; then
    echo "The shard is going back into the queue."
    exit 75
  fi
  $ended || sleep "$pause"
  # Asking again would undo an scancel. A requeue that has worked also ends this run, and scontrol with it.
  if is_being_ended; then
    echo "SLURM is ending this run. If squeue does not list $task afterwards, submit the job again to go on."
    exit 75
  fi
done
echo "SLURM did not put the shard back into the queue in $most_tries tries. Submit the job again to go on."
exit 75
