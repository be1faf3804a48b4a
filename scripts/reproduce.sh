#!/usr/bin/env bash
# Regenerates the tables and figures in results/ from configs/.
#   scripts/reproduce.sh [--quick] [--check]
# --quick leaves out those that take a minute or more. --check changes nothing, and fails if any would differ
# in more than its comment on the version and limits. It passes over the tables of open moves, which depend on
# how far a brief search gets.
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
sylver=$(realpath "$build/sylver")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
mkdir "$folder/new" "$folder/results"
# The jobs that name results/facts get a copy, so that the store stays as it is.
cp -r "$root/results/facts" "$folder/results/"
cd "$folder"

# run NAME [FLAG...] makes the result that the next lines print and plot.
run() {
  say "configs/$1.toml"
  result=$folder/$1.h5
  "$sylver" run "$root/configs/$1.toml" --output "$result" "${@:2}" >/dev/null
}
print() { "$sylver" export "$result" "${@:2}" >"$folder/new/$1"; }
plot() { "$sylver" plot "$result" --output "$folder/new/$1" "${@:2}"; }
# print_open_moves FILE TABLE... puts a blank line between the tables.
print_open_moves() {
  $check || for table in "${@:2}"; do
    echo
    "$sylver" explain "$result" --table "$table" --facts results/facts --time-limit 0.5s --format markdown
  done | tail -n +2 >"$folder/new/$1"
}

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

  # These took hours, and are read from the store. The short time limit is for the rows that are still open.
  run opening-16 --time-limit 1s
  print opening-16.md --format markdown --layout replies --caption 'An answer to each even reply to the opening 16, where one is known'
  print_open_moves opening-16-open.md replies
  run answers-to-40
  print answers-to-40.md --table to-116 --format markdown --layout replies --caption 'A refutation of each even answer to the reply 40, up to 116'
  print answers-to-40-past-116.md --table past-116 --format markdown --layout replies --caption 'A refutation of each later even answer to the reply 40, where one is known'
  run pairs-to-26 --time-limit 5s
  # shellcheck disable=SC2016  # The dollars are LaTeX's.
  print pairs-to-26.tex --table pairs --format latex --layout grid --columns m,n,winning_moves --latex-caption 'A winning move in each pair $\{m,n\}$ up to 26.'
  print_open_moves pairs-open.md pairs before-27
  run pairs-past-26 --time-limit 2s
  print pairs-past-26.md --format markdown --layout list --sort n,m --where 'n % m != 0' --caption 'The pairs whose larger number is 27 or 28, each with a winning move.'
fi

status=0
for file in "$folder"/new/*; do
  if $check; then diff -u -I 'Made by sylver' "$root/results/${file##*/}" "$file" || status=1; else cp "$file" "$root/results/"; fi
done
exit "$status"
