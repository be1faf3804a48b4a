# shellcheck shell=bash
# A real SLURM of one node, on the loopback interface, for as long as a test needs it. Source it, as root.

cluster_pids=()

# wait_until SECONDS COMMAND... polls, and fails when the time is up.
wait_until() {
  local deadline=$((SECONDS + $1))
  until "${@:2}"; do
    ((SECONDS < deadline)) || { echo "timed out waiting for: ${*:2}" >&2 && return 1; }
    sleep 0.1
  done
}

node_is_idle() { [[ $(sinfo --noheader --format=%T 2>/dev/null) == idle ]]; }
queue_is_empty() { [[ -z $(squeue --all --noheader) ]]; }

# The daemons listen on the address of the host's name, so that must be a loopback address.
can_start_cluster() { ((EUID == 0)) && [[ $(getent ahostsv4 "$(hostname)") == 127.* ]]; }

# start_cluster FOLDER. The folder and its parents must be searchable by everyone, or munge refuses it.
start_cluster() {
  local folder=$1 host address
  host=$(hostname -s)
  read -r address _ < <(getent ahostsv4 "$(hostname)")
  export SLURM_CONF=$folder/slurm.conf
  mkdir -p "$folder/controller" "$folder/node"
  printf '%s\n' \
    ClusterName=sylver SlurmUser=root MailProg=/bin/true "SlurmctldHost=$host($address)" \
    SlurmctldPort=26817 SlurmdPort=26818 CommunicationParameters=NoInAddrAny,NoCtldInAddrAny \
    "AuthInfo=socket=$folder/munge.socket,cred_expire=5" \
    "StateSaveLocation=$folder/controller" "SlurmctldPidFile=$folder/controller.pid" \
    "SlurmdSpoolDir=$folder/node" "SlurmdPidFile=$folder/node.pid" \
    ProctrackType=proctrack/linuxproc TaskPlugin=task/none \
    SelectType=select/cons_tres SelectTypeParameters=CR_Core_Memory DefMemPerCPU=200 \
    SchedulerParameters=sched_interval=1,batch_sched_delay=0 SlurmdParameters=config_overrides \
    "NodeName=$host NodeAddr=$address CPUs=8 RealMemory=8000" \
    MaxArraySize=10 KillWait=10 \
    "PartitionName=test Nodes=ALL Default=YES State=UP" "PartitionName=secret Nodes=ALL Hidden=YES State=UP" >"$SLURM_CONF"

  mungekey --create --keyfile="$folder/munge.key"
  munged --foreground --origin="$address" --socket="$folder/munge.socket" --key-file="$folder/munge.key" \
    --pid-file="$folder/munge.pid" --seed-file="$folder/munge.seed" &>"$folder/munge.log" &
  cluster_pids+=($!)
  wait_until 10 test -S "$folder/munge.socket"
  slurmctld -D -c &>"$folder/controller.log" &
  cluster_pids+=($!)
  slurmd -D -c &>"$folder/node.log" &
  cluster_pids+=($!)
  wait_until 60 node_is_idle
}

stop_cluster() {
  ((${#cluster_pids[@]} > 0)) || return 0
  scancel --user=root || true
  wait_until 30 queue_is_empty || true
  kill "${cluster_pids[@]}" || true
  wait "${cluster_pids[@]}" || true
}
