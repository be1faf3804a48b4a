#!/usr/bin/env bash
# Fuzzes the parsers of positions, ranges and expressions with libFuzzer.
#   scripts/fuzz.sh [SECONDS]      (180 by default)
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

apt_install clang libclang-rt-dev libfmt-dev || fail "clang and its runtime are needed"
mkdir -p "$build/fuzz/corpus"
cd "$build/fuzz"
count=0
for seed in '{9, 11}+4' '\langle 9, 11 \rangle' 'NumericalSemigroupByGaps([1..3,6,7]);' '{0,6,→}' '[10,12..30]' 'U = 2·{4,6,...,10}∪{11}' \
  'm+1..8m^2 step 2, 7' 'gcd(n, 4) == 1 and not (outcome == P or 1 < genus <= -n/2)'; do
  printf '%s' "$seed" >"corpus/seed-$count"
  count=$((count + 1))
done
clang++ -std=c++20 -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -I"$root/include" -I"$root/src" \
  "$root"/tests/fuzz/*.cpp "$root"/src/{base/arithmetic,table/expression}/*.cpp "$root"/src/table/columns.cpp \
  "$root"/src/base/text/{strings,quantities}.cpp "$root"/src/semigroup/{apery_set,gaps,notation,position}.cpp -lfmt -o parsers_fuzz
./parsers_fuzz corpus -max_total_time="${1:-180}" -max_len=200 -timeout=20
