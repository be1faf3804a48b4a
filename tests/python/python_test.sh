#!/usr/bin/env bash
# Builds the Python package, and tests it. Arguments go to pytest.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../../scripts/common.sh"

set_up pybind11-dev python3-dev python3-h5py python3-pandas python3-pytest
build_targets sylver_python
python=/usr/bin/python3
[[ ! -d $root/.conda ]] || python=$root/.conda/bin/python
PYTHONPATH=$build/python "$python" -m pytest -q -p no:cacheprovider "$root/tests/python" "$@"
