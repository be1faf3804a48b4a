#!/usr/bin/env bash
# Written for bash 3.2 and later. Before 4.4, set -u takes an empty array for an error, so it is off.
set -eo pipefail

usage() {
  cat <<'USAGE'
Usage: submit.sh CONFIG [--output FILE] [--reuse OLD.h5]... [--dry-run] [SBATCH_OPTION...] [-- SEARCH_FLAG...]

Submits the shards of a job that are neither finished nor queued, as a SLURM job array sized by the
configuration's [slurm] section, and then a job that merges them. If either is refused, nothing stays queued.

  --dry-run        print the sbatch lines, and submit nothing
  SBATCH_OPTION    passed to sbatch, such as --qos=long
  SEARCH_FLAG      passed to sylver, such as --time-limit 10h, --facts DIR or --overwrite
  $SYLVER          the program, if it is not the one that was built or installed with this script
USAGE
}

fail() {
  printf 'submit.sh: %s\n' "$*" >&2
  exit 2
}

absolute() { [[ $1 == /* ]] && printf '%s' "$1" || printf '%s' "$PWD/$1"; }
joined() { (IFS=$1 && shift && echo "$*"); }

# Sorts sbatch's options into those for both jobs and those that need care. A later option beats an earlier one.
sort_options() {
  local word name value
  both_options=() memory_option='' job_name='' dependency='' clusters='' time_limit='' merge_options=()
  while (($# > 0)); do
    word=$1 && shift
    # Short options without a value can be bundled, as in -Qt5.
    if [[ $word == -[HOQsvW]?* ]]; then
      set -- "-${word:2}" "$@"
      word=${word:0:2}
    fi
    case $word in
      --*) name=${word%%=*} value=${word#*=} ;;
      *) name=${word:0:2} value=${word:2} ;;
    esac
    # sbatch takes any unambiguous beginning of a long option.
    case $name in
      -J | --j*) name=--job-name ;;
      -d | --dep*) name=--dependency ;;
      -M | --cluster | --clusters) name=--clusters ;;
      -t) name=--time ;;
      --mem-per-c*) name=--mem-per-cpu ;;
      --time | --mem | --mem-per-gpu) ;;
      -Q | --qui*) continue ;; # It would hide the job's number.
      -W | --wait) merge_options+=(--wait) && continue ;;
      -a | --ar* | --wr* | --te*) fail "$word cannot be used: the shards need an array and a script of their own" ;;
      *) both_options+=("$word") && continue ;;
    esac
    if [[ $word == -? || ($word == --* && $word != *=*) ]]; then
      (($# > 0)) || fail "$word needs a value"
      value=$1 && shift
    fi
    case $name in
      --job-name) job_name=$value ;;
      --dependency) dependency=$value ;;
      --clusters) clusters=$value ;;
      --time) time_limit=$value && both_options+=("$name=$value") ;;
      *) memory_option=$name=$value ;; # sbatch refuses two ways of asking for memory.
    esac
  done
}

root=$(CDPATH='' cd -- "$(dirname "$0")/.." && pwd)
config='' dry_run=false output_flag=() search_flags=() passed_options=()
while (($# > 0)); do
  case $1 in
    -h | --help) usage && exit 0 ;;
    --dry-run) dry_run=true ;;
    --output | --reuse)
      (($# > 1)) || fail "$1 needs a value"
      if [[ $1 == --output ]]; then output_flag=("$1" "$2"); else search_flags+=("$1" "$2"); fi
      shift
      ;;
    --output=*) output_flag=("$1") ;;
    --reuse=*) search_flags+=("$1") ;;
    --) search_flags+=("${@:2}") && break ;;
    -*) passed_options+=("$1") ;;
    *) if [[ -z $config ]]; then config=$(absolute "$1"); else passed_options+=("$1"); fi ;;
  esac
  shift
done
[[ -n $config ]] || { usage >&2 && exit 2; }

for sylver in "${SYLVER:-}" "$root/build/sylver" "$root/../../bin/sylver" "$(command -v sylver || true)" ''; do
  [[ ! -f $sylver || ! -x $sylver ]] || break
done
[[ -n $sylver ]] || fail "sylver is not built; run scripts/quickstart.sh first"
sylver=$(absolute "$sylver")
$dry_run || command -v sbatch >/dev/null || fail "there is no sbatch here; --dry-run shows what would be submitted"

# The program reads the configuration. Its values arrive as data, and reach sbatch as single words.
sort_options "${passed_options[@]}"
output='' name='' shards='' throttle='' max_requeues='' is_done='' common_options=() shard_options=() missing=()
configured_memory=() configured_cores=()
while IFS= read -r -d '' key && IFS= read -r -d '' value; do
  case $key in
    output | name | shards | throttle | max_requeues) printf -v "$key" '%s' "$value" ;;
    common_option) common_options+=("$value") ;;
    shard_option)
      case $value in
        --mem=*) configured_memory=("$value") ;;
        --cpus-per-task=*) configured_cores=("$value") ;;
        *) shard_options+=("$value") ;;
      esac
      ;;
    missing) missing+=("$value") ;;
    done) is_done=$value ;;
  esac
done < <("$sylver" status "$config" "${output_flag[@]}" "${search_flags[@]}" ${time_limit:+"--slurm-time=$time_limit"} \
  ${memory_option:+"--slurm-memory=$memory_option"} --submission "$($dry_run && echo show || echo store)")
[[ -n $is_done ]] || exit 2
if [[ $is_done == yes ]]; then
  echo "$output is finished; there is nothing to submit."
  exit 0
fi
sort_options "${configured_memory[@]}" "${common_options[@]}" "${passed_options[@]}"
# The merge asks for what a shard does. Sites differ in what they refuse, and it reads all the shards' facts.
both_options=(${memory_option:+"$memory_option"} "${configured_cores[@]}" "${both_options[@]}")

# Shards that are in the queue already are waited for, and not submitted twice. Those that went under another name
# or to another cluster are in a record, a line for each array: NUMBER;CLUSTER;NAME.
record=$output.work/submitted
queued_shards=' ' awaited=()
this_cluster() { scontrol show config 2>/dev/null </dev/null | sed -n 's/^ClusterName *= *//p'; }
# note_queued NAME CLUSTER [ARRAY]
note_queued() {
  local listing array index state
  listing=$(unset "${!SQUEUE_@}" && squeue --noheader --all --array --user="$(id -un)" --name="$1" \
    ${2:+"--clusters=$2"} --format='%F %K %T') ||
    fail "squeue failed, so it is not known which shards are queued already; nothing was submitted"
  while read -r array index state; do
    [[ $index =~ ^[0-9]+$ && $array == "${3:-$array}" ]] || continue
    # A task that is ending will not finish its shard, though the merge must wait for it.
    [[ $state == COMPLETING ]] || queued_shards+="$index "
    [[ " ${awaited[*]} " != *" $array "* ]] || continue
    awaited+=("$array")
    # A job can wait only for jobs on its own cluster.
    [[ -z $clusters || $clusters == all || ,$clusters, == *,"${2:-$(this_cluster)}",* ]] ||
      fail "job $array has shards queued on ${2:-this cluster}; submit there too, or cancel it first"
    clusters=$2
  done <<<"$listing"
}
if ! $dry_run && { command -v squeue >/dev/null || [[ -s $record ]]; }; then
  [[ ! -f $record ]] || while IFS=';' read -r array cluster its_name; do
    note_queued "$its_name" "$cluster" "$array" </dev/null
  done <"$record"
  note_queued "$name" ''
fi
to_run=()
for index in "${missing[@]}"; do [[ $queued_shards == *" $index "* ]] || to_run+=("$index"); done

logs=$output.work/logs
output_word=${output//\$/\$\$} # The program would take a single dollar sign for the start of a variable.
job_name=${job_name:-$name}
[[ $job_name != *[,$'\n']* ]] || fail "squeue cannot look for a job name with a comma; choose another"

# read_job_number NAME OUTPUT sets `job` and `clusters`. A site may have sbatch print a greeting too, which is shown.
read_job_number() {
  local line plain queued number='([0-9]+)((;| on cluster )([^ ]+))?$'
  local alone="^(Submitted batch job )?$number" after_text="(^|[^0-9])$number" colour=$'\e\\[[0-9;]*[A-Za-z]|\r'
  job='' plain=$2
  while [[ $plain =~ $colour ]]; do plain=${plain//"${BASH_REMATCH[0]}"/}; done
  while IFS= read -r line; do
    if [[ $line =~ $alone ]]; then
      job=${BASH_REMATCH[2]} clusters=${BASH_REMATCH[5]:-$clusters}
    elif [[ -n $line ]]; then
      printf '%s\n' "$line" >&2
    fi
  done <<<"$plain"
  # A greeting with no line end runs into the number, and may end in digits itself. The queue tells them apart.
  [[ -z $job && $status == 0 && $plain =~ $after_text ]] || return 0
  job=${BASH_REMATCH[2]} clusters=${BASH_REMATCH[5]:-$clusters}
  queued=$(unset "${!SQUEUE_@}" && squeue --noheader --all --user="$(id -un)" --name="$1" \
    ${clusters:+"--clusters=$clusters"} --format=%F | grep -x '[0-9][0-9]*' | sort -n | tail -n 1) || true
  if [[ $job == *"$queued" ]]; then job=${queued:-$job}; else job=''; fi
}

# jobs_named NAME lists our jobs of that name, even those that have just ended, as sbatch --parsable names them.
jobs_named() {
  local listing first second cluster=''
  listing=$(unset "${!SQUEUE_@}" && squeue --all --states=all --user="$(id -un)" --name="$1" \
    ${clusters:+"--clusters=$clusters"} --format=%F) || return
  while read -r first second; do
    [[ $first != CLUSTER: ]] || cluster=$second
    [[ ! $first =~ ^[0-9]+$ ]] || echo "$first${cluster:+;$cluster}"
  done <<<"$listing"
}

# A busy controller gets this many tries, this many seconds apart.
most_tries=3 pause=10
# sbatch's words for a controller that did not answer. It may have taken the job all the same.
no_answer='timed out|Unable to contact|Zero Bytes|Communication .* failure|Connection re|Unexpected message|temporarily unav'

# find_new_job NAME EARLIER_JOBS sets `job` and `clusters` if there is a new job. It fails if squeue does not tell.
find_new_job() {
  local try listing one
  for ((try = 1; try <= most_tries; try++)); do
    sleep "$pause"
    listing=$(jobs_named "$1") || continue
    for one in $listing; do
      [[ $'\n'$2$'\n' == *$'\n'"$one"$'\n'* ]] || read_job_number "$1" "$one"
    done
    return 0
  done
  return 1
}

# submit NAME LOG ARGUMENT... sets `job` and `clusters`. If it fails, sbatch's words are in `reply`, and `trouble`
# says what happened. Where nobody can tell whether the job was taken, it ends the script.
submit() {
  local printed errors=$logs/sbatch-$$.err try earlier_jobs knows_earlier=true
  # A % in the path would be a pattern to sbatch.
  local command=(sbatch --parsable "--job-name=$1" "--chdir=$PWD" "--output=${logs//%/%%}/$2" --open-mode=append
    ${clusters:+"--clusters=$clusters"} "${@:3}")
  if $dry_run; then
    printf '%q ' "${command[@]}" && echo
    job=ARRAY_JOB_ID
    return
  fi
  mkdir -p "$logs"
  earlier_jobs=$(jobs_named "$1" 2>/dev/null) || knows_earlier=false
  for ((try = 1; try <= most_tries; try++)); do
    # A stale allocation of the submitting shell would pass for the job's own.
    printed=$(env -u SLURM_MEM_PER_NODE -u SLURM_MEM_PER_CPU -u SLURM_CPUS_PER_TASK -u SBATCH_ARRAY_INX -u SBATCH_WAIT \
      "${command[@]}" 2>"$errors") && status=0 || status=$?
    reply=$printed$(<"$errors")
    cat "$errors" >&2 && rm "$errors"
    read_job_number "$1" "$printed"
    [[ -n $job ]] || ((status != 0)) || fail "sbatch gave no job number; look with squeue --name=$1, and submit again"
    # Under --wait, the status is that of the job.
    if ((status == 0)) || [[ -n $job && " $* " == *" --wait "* ]]; then return 0; fi
    [[ $reply =~ $no_answer ]] || { trouble='sbatch refused' && return 1; }

    echo "submit.sh: SLURM did not answer; asking squeue whether it took $1" >&2
    { $knows_earlier && find_new_job "$1" "$earlier_jobs"; } ||
      fail "squeue failed too, so it is not known whether $1 is queued${array:+; the shards are, as job $array}." \
        "Run this command again when SLURM answers"
    [[ -n $job ]] || continue
    [[ " $* " != *" --wait "* ]] || fail "the merge is queued as job $job, after the shards, but sbatch could not wait for it"
    status=0
    return 0
  done
  trouble="in $most_tries tries, SLURM did not take"
  return 1
}

array=''
if ((${#to_run[@]} > 0)); then
  indices=$(joined , "${to_run[@]}")
  ((${#to_run[@]} < shards)) || indices=0-$((shards - 1))
  ((throttle == 0)) || indices+=%$throttle
  if ! submit "$job_name" 'shard-%a.log' "--array=$indices" --requeue ${dependency:+"--dependency=$dependency"} \
    "${shard_options[@]}" "${both_options[@]}" \
    "$root/jobs/shard.sbatch" "$sylver" "$config" "$output_word" "$shards" "$max_requeues" "${search_flags[@]}"; then
    [[ $reply != *'job array'* && $reply != *MaxArraySize* && $reply != *MaxSubmit* ]] ||
      fail "this cluster takes no array of $shards tasks; lower shards under [slurm]. Nothing was submitted"
    fail "$trouble the shards; nothing was submitted"
  fi
  array=$job
  awaited+=("$array")
  $dry_run || [[ $job_name == "$name" && -z $clusters ]] || printf '%s;%s;%s\n' "$array" "$clusters" "$job_name" >>"$record"
fi

# With afterok, one failed task would block the merge for ever. The shards wait for the user's own dependency.
((${#awaited[@]} == 0)) || dependency=afterany:$(joined : "${awaited[@]}")
if ! submit "$job_name-merge" merge.log ${dependency:+"--dependency=$dependency"} "${both_options[@]}" "${merge_options[@]}" \
  "$root/jobs/merge.sbatch" "$sylver" "$config" "$output_word" "${search_flags[@]}"; then
  [[ -z $array ]] || (unset "${!SCANCEL_@}" && scancel ${clusters:+"--clusters=$clusters"} "$array") ||
    fail "$trouble the merge, and the shards of job $array could not be cancelled; run this command again"
  fail "$trouble the merge${array:+, so the shards were cancelled}; nothing was submitted"
fi
$dry_run && exit 0
[[ -z $array ]] || echo "Submitted ${#to_run[@]} of $shards shards as job $array."
printf 'Job %s will merge them into %s.\nThe logs are in %s.\n' "$job" "$output" "$logs"
exit "$status"
