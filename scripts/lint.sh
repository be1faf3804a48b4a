#!/usr/bin/env bash
# Checks the form of all code.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
cd "$root"

apt_install clang-format clang-tidy shellcheck flake8 mypy || fail "the linters cannot be installed"
say "clang-format"
git ls-files -z '*.cpp' '*.hpp' | xargs -0 clang-format --dry-run --Werror
say "floors"
scripts/check_floors.sh
say "shellcheck"
git ls-files -z '*.sh' '*.sbatch' .ci/run | xargs -0 shellcheck
say "flake8 and mypy"
git ls-files -z '*.py' | xargs -0 /usr/bin/python3 -m flake8
/usr/bin/python3 -m mypy python/sylver python/environment_backend.py examples benchmarks/*.py
say "clang-tidy"
build=$(mktemp -d)
trap 'rm -rf "$build"' EXIT
cmake -S "$root" -B "$build" >/dev/null
cmake --build "$build" --target sylver_version >/dev/null
# The build's units hold every source file, and are much quicker to check than the files one by one.
sed -n 's/^ *"file": "\(.*\)",\{0,1\}$/\1/p' "$build/compile_commands.json" | tac |
  xargs -d '\n' -P "$(nproc)" -n 1 clang-tidy -p "$build" --config-file=.clang-tidy --quiet \
    --extra-arg=-Wno-unknown-warning-option 2> >(grep -v 'warnings generated' >&2)
