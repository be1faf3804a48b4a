#!/usr/bin/env bash
set -euo pipefail

usage() {
  cat <<'USAGE'
Usage: submit.sh CONFIG [--output FILE] [--reuse OLD.h5] [--dry-run] [SBATCH_OPTION...] [-- SEARCH_FLAG...]

Submits the shards of a job that are neither finished nor queued, as a SLURM job array sized by the
configuration's [slurm] section, and then a job that merges them.

  --dry-run        print the sbatch lines, and submit nothing
  SBATCH_OPTION    passed to sbatch, such as --qos=long
  SEARCH_FLAG      passed to sylver, such as --time-limit 10h
  $SYLVER          the program, if it is not the one that was built or installed with this script
USAGE
}

fail() {
  printf 'submit.sh: %s\n' "$*" >&2
  exit 2
}

absolute() { [[ $1 == /* ]] && printf '%s' "$1" || printf '%s' "$PWD/$1"; }

root=$(cd "$(dirname "$0")/.." && pwd)
config='' dry_run=false output_flag=() run_flags=() search_flags=() passed_options=()
while (($# > 0)); do
  case $1 in
    -h | --help) usage && exit 0 ;;
    --dry-run) dry_run=true ;;
    --output | --reuse)
      (($# > 1)) || fail "$1 needs a value"
      if [[ $1 == --output ]]; then output_flag=("$1" "$2"); else run_flags=("$1" "$2"); fi
      shift
      ;;
    --output=*) output_flag=("$1") ;;
    --reuse=*) run_flags=("$1") ;;
    --) search_flags=("${@:2}") && break ;;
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
output='' name='' shards='' throttle='' max_requeues='' is_done='' common_options=() shard_options=() missing=()
while IFS= read -r -d '' key && IFS= read -r -d '' value; do
  case $key in
    output | name | shards | throttle | max_requeues) printf -v "$key" '%s' "$value" ;;
    common_option) common_options+=("$value") ;;
    shard_option) shard_options+=("$value") ;;
    missing) missing+=("$value") ;;
    done) is_done=$value ;;
  esac
done < <("$sylver" status "$config" "${output_flag[@]}" "${search_flags[@]}" --submission "$($dry_run && echo show || echo store)")
[[ -n $is_done ]] || exit 2
if [[ $is_done == yes ]]; then
  echo "$output is finished; there is nothing to submit."
  exit 0
fi

# Shards that are in the queue already are waited for, and not submitted twice.
declare -A queued_shards=() awaited=()
if command -v squeue >/dev/null && ! $dry_run; then
  while read -r array index; do
    queued_shards[$index]=1
    awaited[$array]=1
  done < <(squeue --noheader --array --user="$(id -un)" --name="$name" --format='%F %K')
fi
to_run=()
for index in "${missing[@]}"; do [[ -n ${queued_shards[$index]:-} ]] || to_run+=("$index"); done

logs=$output.work/logs
# Prints the job's number. A % in the path would be a pattern to sbatch.
submit() {
  local job_name=$1 log=$2
  local command=(sbatch --parsable "--job-name=$job_name" "--chdir=$PWD" "--output=${logs//%/%%}/$log" --open-mode=append "${@:3}")
  if $dry_run; then
    { printf '%q ' "${command[@]}" && echo; } >&3
    echo ARRAY_JOB_ID
  else
    mkdir -p "$logs"
    # A stale allocation of the submitting shell would pass for the job's own.
    env -u SLURM_MEM_PER_NODE -u SLURM_MEM_PER_CPU -u SLURM_CPUS_PER_TASK "${command[@]}" | cut -d ';' -f 1
  fi
}
exec 3>&1

if ((${#to_run[@]} > 0)); then
  indices=$(IFS=, && echo "${to_run[*]}")
  ((${#to_run[@]} < shards)) || indices=0-$((shards - 1))
  ((throttle == 0)) || indices+=%$throttle
  array=$(submit "$name" 'shard-%a.log' "--array=$indices" --requeue "${shard_options[@]}" "${common_options[@]}" "${passed_options[@]}" \
    "$root/jobs/shard.sbatch" "$sylver" "$config" "$output" "$shards" "$max_requeues" "${run_flags[@]}" "${search_flags[@]}")
  awaited[$array]=1
  $dry_run || echo "Submitted ${#to_run[@]} of $shards shards as job $array."
fi

# With afterok, one failed task would block the merge for ever.
dependency=()
((${#awaited[@]} == 0)) || dependency=("--dependency=afterany:$(IFS=: && echo "${!awaited[*]}")")
merge=$(submit "$name-merge" merge.log "${dependency[@]}" --mem=1G "${common_options[@]}" "${passed_options[@]}" \
  "$root/jobs/merge.sbatch" "$sylver" "$config" "$output" "${search_flags[@]}")
$dry_run || printf 'Job %s will merge them into %s.\nThe logs are in %s.\n' "$merge" "$output" "$logs"
