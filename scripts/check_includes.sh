#!/usr/bin/env bash
# Fails if the folders of src/ include one another in a circle. Otherwise prints them, each after all that it uses.
set -euo pipefail
CDPATH='' cd "$(dirname "$0")/../src"

grep -r --include='*.[ch]pp' -oE '^#include "[a-z_/]+/' . |
  sed -E 's|^\./||; s|/?[a-z_]+\.[ch]pp:#include "| |; s|/$||' |
  awk 'NF == 2 && $2 != "sylver" { print $2, $1 }' | sort -u | tsort
