#!/usr/bin/env bash
# Fails if a source file does not compile by itself. The usual build joins the files into large units, in which
# one file's includes hide what another lacks. This only parses them, which is the quickest way to tell.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

# Most of the time would go into the same few headers, so each line here is precompiled. A file gets the first
# line whose headers it includes anyway, directly or not. So no missing include is hidden.
export common_headers="support/support.hpp gmock/gmock.h
search/workload.hpp fmt/format.h
facts/fact_base.hpp fmt/format.h
sylver/solve.hpp sylver/error.hpp fmt/format.h
base/budget/budget.hpp
sylver/error.hpp fmt/format.h
sylver/error.hpp"

# parse COMMAND, where that is the compiler's command line without its output.
parse() {
  local included headers header number=0
  included=$(sh -c "$1 -M") || return 1
  while read -ra headers; do
    number=$((number + 1))
    for header in "${headers[@]}"; do [[ $included == *"/$header"* ]] || continue 2; done
    sh -c "$1 -fsyntax-only -include common-$number.hpp"
    return
  done <<<"$common_headers"
  sh -c "$1 -fsyntax-only"
}
export -f parse

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
say "Each source file by itself"
cmake -S "$root" -B "$folder" -DCMAKE_UNITY_BUILD=OFF -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS=-fPIC >/dev/null
cd "$folder"
cmake --build . --target sylver_version >/dev/null
number=0
while read -ra headers; do
  number=$((number + 1))
  printf '#include "%s"\n' "${headers[@]}" >"common-$number.hpp"
  flags=(-std=c++20 -fPIC -Wpedantic -ffp-contract=off -DFMT_SHARED) # Unless these are the build's, it goes unused.
  ((number > 1)) || flags+=(-DGTEST_HAS_PTHREAD=1)
  "${CXX:-c++}" "${flags[@]}" -I"$root/include" -I"$root/src" -I"$root/tests" "common-$number.hpp"
done <<<"$common_headers"
# The compiler's command lines, without the backslashes that JSON adds.
# shellcheck disable=SC2016
sed -n 's/^ *"command": "\(.*\) -o [^ ]* -c \(.*\)",$/\1 \2/p' compile_commands.json | sed 's/\\\(.\)/\1/g' |
  xargs -d '\n' -P "$(nproc)" -n 1 bash -c 'parse "$0"'
