#!/usr/bin/env bash
# Opens the pages that sylver writes in Chromium, and uses them. Arguments go to pytest.
# With SYLVER_SCREENSHOTS=FOLDER it also saves how they look.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../../scripts/common.sh"

apt_install chromium chromium-driver python3-selenium python3-pytest || fail "this test needs Chromium and Selenium"
PATH=$build:$PATH /usr/bin/python3 -m pytest -q -p no:cacheprovider "$root/tests/pages" "$@"
