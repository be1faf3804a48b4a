#!/usr/bin/env bash
# Fails if a source file does not compile by itself. The usual build joins the files into large units, in which
# one file's includes hide what another lacks. This only parses them, which is the quickest way to tell.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
say "Each source file by itself"
cmake -S "$root" -B "$folder" -DCMAKE_UNITY_BUILD=OFF -DCMAKE_BUILD_TYPE=None >/dev/null
cd "$folder"
cmake --build . --target sylver_version >/dev/null
# The compiler's command lines, without the backslashes that JSON adds.
sed -n 's/^ *"command": "\(.*\)",$/\1 -fsyntax-only/p' compile_commands.json | sed 's/\\\(.\)/\1/g' |
  xargs -d '\n' -P "$(nproc)" -n 1 sh -c
