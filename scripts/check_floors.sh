#!/usr/bin/env bash
# Fails if a file includes one from a higher floor of src/, or if two folders on one floor include each other.
# docs/internals/code.md says what each floor is for.
set -euo pipefail
CDPATH='' cd "$(dirname "$0")/.."

floors='base games semigroup table import facts engine search job proof print api cli'
# What cli/ may include besides its own: the door, the words, the options, and plain values.
for_commands='^(cli|api|print|base|games|semigroup|import|job/config)(/|$)'

# Lines of a folder, and a folder that it includes.
uses() {
  grep -r --include='*.[ch]pp' --exclude-dir=check -oE '^#include "[a-z_/]+/' src |
    sed -E 's|^src/||; s|/?[a-z_]+\.[ch]pp:#include "| |; s|/$||' | awk 'NF == 2 && $2 != "sylver"' | sort -u
}

uses | awk -v floors="$floors" -v for_commands="$for_commands" '
  BEGIN { count = split(floors, names); for (i = 1; i <= count; ++i) height[names[i]] = i }
  {
    split($1, user, "/"); split($2, used, "/")
    if (!(user[1] in height) || !(used[1] in height)) fault = "is on no floor"
    else if (height[used[1]] > height[user[1]]) fault = "goes up"
    else if (user[1] == "cli" && $2 !~ for_commands) fault = "goes around api/"
    else next
    print "src/" $1 " includes " $2 "/, which " fault
    failed = 1
  }
  END { exit failed }'
uses | tsort >/dev/null
if grep -rE '^#include "[a-z_]+/' src/check; then echo "the checker must include nothing of the rest" && exit 1; fi
if grep -rE '^#include "' include python/bindings | grep -vE '"(sylver/|bindings.hpp)'; then
  echo "the public headers and Python may include only public headers" && exit 1
fi
for folder in src/*/; do
  [[ -d tests/${folder#src/} ]] || { echo "$folder has no tests in tests/" && exit 1; }
done
