#!/usr/bin/env bash
# Installs what is missing, builds, and runs the tests. Arguments go to ctest.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

set_up libgtest-dev libgmock-dev librapidcheck-dev
build_targets sylver_tests
say "Testing"
ctest --test-dir "$build" --parallel "$(nproc)" --output-on-failure --no-tests=error "$@"
