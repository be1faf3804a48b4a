# shellcheck shell=bash disable=SC2154  # overnight_test.sh sources this, with its cluster running.
# The options of sbatch and the failures of a cluster that submit.sh has to cope with.

small_job() { printf '[slurm]\n%s\n[[table]]\nname = "t"\nkind = "list"\npositions = ["4 5", "5 7", "9 11"]\n' "$1" >small.toml; }
submit_small() { "$root/scripts/submit.sh" small.toml --output "$1.h5" "${@:2}" 2>&1; }
has_all_rows() { [[ $("$SYLVER" export "$1.h5" | wc -l) == 4 ]]; }

say "Memory by the core, a name, a dependency and --quiet, in a hidden partition"
small_job $'shards = 2\nmemory = "300M"\npartition = "secret"'
first=$(sbatch --parsable --hold --output=/dev/null --wrap=true)
options=(--mem-per-cpu=250M --job-name mine "--dependency=afterok:$first" --quiet)
[[ $(submit_small named "${options[@]}") == *'Submitted 2 of 2 shards'* ]]
[[ $(squeue --all --noheader --name=mine --format='%m %E') == "250M afterok:$first"* ]]
[[ $(squeue --all --noheader --name=mine-merge --format='%m %E') == '250M afterany:'* ]]
say "Queued shards are seen whatever filters squeue, and not submitted twice"
[[ $(SQUEUE_STATES=running SQUEUE_PARTITION=test submit_small named) != *Submitted* ]]
[[ $(squeue --all --noheader --array --format=%K | grep -c '^[01]$') == 2 ]]

say "An array beyond MaxArraySize, and then one that fits, with no limit of time or memory"
small_job 'shards = 20'
[[ $(submit_small large || true) == *'lower shards'* ]]
small_job $'shards = 2\ntime = "UNLIMITED"\nmemory = "0"'
[[ $(submit_small large) == *'Submitted 2 of 2 shards'* ]]
scontrol release "$first"
wait_until 120 queue_is_empty
has_all_rows named
has_all_rows large

say "A finished job afresh, through an sbatch that takes each job but times out"
mkdir timing-out
cat >timing-out/sbatch <<SCRIPT
#!/usr/bin/env bash
"$(command -v sbatch)" "\$@" >>taken
echo 'sbatch: error: Batch job submission failed: Socket timed out on send/recv operation' >&2
exit 1
SCRIPT
chmod +x timing-out/sbatch
touch before
said=$(PATH=$PWD/timing-out:$PATH submit_small large -- --overwrite)
[[ $said == *"Submitted 2 of 2 shards as job $(head -n 1 taken)."*"Job $(tail -n 1 taken) will merge"* ]]
[[ $(wc -l <taken) == 2 ]]
wait_until 120 queue_is_empty
[[ large.h5 -nt before ]]
has_all_rows large

say "A shard that is cancelled while it saves"
cat >slow <<SCRIPT
#!/usr/bin/env bash
[[ \$1 == run ]] || exec "$SYLVER" "\$@"
trap 'touch saving' USR1
trap 'exit 75' TERM
touch started
while true; do sleep 0.1; done
SCRIPT
chmod +x slow
small_job 'shards = 1'
array=$(SYLVER=$PWD/slow submit_small cancelled | sed -n 's/^Submitted .* as job \([0-9]*\).*/\1/p')
wait_until 60 test -e started
scancel --batch --signal=USR1 "${array}_0"
wait_until 30 test -e saving
scancel "${array}_0"
wait_until 60 queue_is_empty
grep -q 'does not go back into the queue' cancelled.h5.work/logs/shard-0.log
[[ $(grep -c ' starts on ' cancelled.h5.work/logs/shard-0.log) == 1 ]]
