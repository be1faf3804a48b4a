#!/usr/bin/env bash
# Installs what is missing, builds, and runs a job.
#   scripts/quickstart.sh [CONFIG [FLAG...]]      (configs/tour.toml by default)
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

(($# > 0)) || set -- "$root/configs/tour.toml"
# shellcheck disable=SC2119  # It needs no further packages.
set_up
build_targets sylver
say "Running $1 with $build/sylver"
exec "$build/sylver" run "$@"
