#!/usr/bin/env bash
# Regenerates the tables and figures in results/ from configs/.
#   scripts/reproduce.sh [--quick] [--check]
# --quick leaves out those that take a minute or more. --check changes nothing, and fails if any would differ
# in more than its comment on the version and limits.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

quick=false check=false
for flag in "$@"; do
  case $flag in
    --quick) quick=true ;;
    --check) check=true ;;
    *) fail "unknown flag $flag; known are --quick and --check" ;;
  esac
done
set_up diffutils
build_targets sylver
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
mkdir "$folder/new"

# run NAME makes the result that the next lines print and plot.
run() {
  say "configs/$1.toml"
  result=$folder/$1.h5
  "$build/sylver" run "$root/configs/$1.toml" --output "$result" >/dev/null
}
print() { "$build/sylver" export "$result" "${@:2}" >"$folder/new/$1"; }
plot() { "$build/sylver" plot "$result" --output "$folder/new/$1" "${@:2}"; }

run all-pairs
print all-pairs.md --format markdown --columns position,outcome,winning_moves
run census-by-genus
print census-by-genus.csv
plot census-by-genus.svg --where 'genus >= 5'
run even-p-positions
print even-p-positions.tsv --format tsv --columns position,genus,quiet_end
run nim-values
print nim-values.tex --format latex --layout grid --columns m,n,nim_value --caption 'Nim values of the coprime pairs {m,n}.'
run triples-with-6
plot triples-with-6.svg --caption 'The positions {6,m,n}'
if ! $quick; then
  run census-by-frobenius
  print census-by-frobenius.csv --table census_counts
  run coprime-pairs
  print coprime-pairs.csv --columns m,n,outcome,winning_moves
  run replies-to-16
  print replies-to-16.md --format markdown --layout replies
  run even-p-positions-2026
  print even-p-positions-2026.tsv --format tsv --columns position,outcome,reason
fi

status=0
for file in "$folder"/new/*; do
  if $check; then diff -u -I 'Made by sylver' "$root/results/${file##*/}" "$file" || status=1; else cp "$file" "$root/results/"; fi
done
exit "$status"
