#!/usr/bin/env bash
# Takes a sharded job through a real SLURM: submission, a warning signal, a requeue, a cancelled shard, a second
# submission and the merge; and then the cases of options_cases.sh. Needs root, and a built program.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../../scripts/common.sh"
# shellcheck source=tests/slurm/private_cluster.sh
source "$root/tests/slurm/private_cluster.sh"

can_start_cluster || { say "SKIPPED: a private SLURM needs root, and a host name that resolves to loopback" && exit 0; }
apt_install slurmctld slurmd slurm-client munge
export SYLVER=$build/sylver
folder=$(mktemp -d)
chmod 755 "$folder"
trap 'status=$?; ((status == 0)) || tail -n 20 "$folder"/*.log "$logs"/* || true; stop_cluster; rm -rf "$folder"' EXIT
trap 'echo "${BASH_SOURCE[0]}:$LINENO: failed: $BASH_COMMAND" >&2' ERR
logs="$folder/my work/100% results/night.h5.work/logs"
start_cluster "$folder"

mkdir "$folder/my work"
cd "$folder/my work"
cat >"the job.toml" <<'TOML'
output = "100% results/night.h5"
[slurm]
shards = 3
partition = "test"
time = "10:00"
cpus = 1
memory = "500M"
options = ["--comment=$(touch injected)"]
# All shards share this row until the clock ends it. So the signals find them at work, however fast the machine.
[[table]]
name = "open"
kind = "list"
positions = ["{16,40}"]
time_limit = "5s"
[[table]]
name = "pairs"
kind = "list"
positions = ["{16,21}", "{17,19}", "{9,11}", "{11,13}", "{8,30,34}"]
TOML
"$SYLVER" run "the job.toml" --output clean.h5 >/dev/null 2>&1

say "Submitting, and then warning shard 0 and cancelling shard 1"
array=$("$root/scripts/submit.sh" "the job.toml" | sed -n 's/^Submitted 3 of 3 shards as job \([0-9]*\).*/\1/p')
has_started() { [[ -e "100% results/night.h5.work/lock-shard-$1-of-3" ]]; }
wait_until 60 has_started 0
wait_until 60 has_started 1
scancel --batch --signal=USR1 "${array}_0"
scancel "${array}_1"
wait_until 120 queue_is_empty
grep -q 'asking to go back into the queue' "$logs/shard-0.log"
grep -q 'requeued 1 times' "$logs/shard-0.log"
[[ $(grep -c ' starts on ' "$logs/shard-2.log") == 1 ]]
grep -q 'missing or unfinished: shard 1 of 3' "$logs/merge.log"

say "Submitting again"
[[ $("$root/scripts/submit.sh" "the job.toml") == *'Submitted 1 of 3 shards'* ]]
wait_until 120 queue_is_empty
cmp <("$SYLVER" export clean.h5 --table pairs) <("$SYLVER" export "100% results/night.h5" --table pairs)
[[ $("$root/scripts/submit.sh" "the job.toml") == *'nothing to submit'* ]]
[[ ! -e injected ]]
say "The merged table equals that of a clean run"

say "Setting three shards on one hard row"
cat >hard.toml <<'TOML'
output = "hard.h5"
[slurm]
shards = 3
partition = "test"
cpus = 1
memory = "500M"
[[table]]
name = "t"
kind = "list"
positions = ["{16,40}"]
time_limit = "25s"
TOML
"$root/scripts/submit.sh" hard.toml 2>warnings >/dev/null
grep -q '{16,40} cannot be estimated' warnings
wait_until 180 queue_is_empty
# At least two took steps, and they are not all the same.
[[ $(grep -l ' takes {' hard.h5.work/logs/shard-*.log | wc -l) -ge 2 ]]
[[ $(sed -n 's/.* takes //p' hard.h5.work/logs/shard-*.log | sort -u | wc -l) -ge 3 ]]
[[ $("$SYLVER" export hard.h5 --columns outcome,limit) == *unknown,time ]]

# shellcheck source=tests/slurm/options_cases.sh
source "$root/tests/slurm/options_cases.sh"
