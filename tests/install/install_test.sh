#!/usr/bin/env bash
# Packs the built project, and uses each package outside the checkout: the main job, the manual page, the
# completion, the library through find_package, and the example that reads a result into pandas.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../../scripts/common.sh"

apt_install dpkg-dev file man-db python3-h5py python3-pandas || fail "this test needs Debian's packaging tools"
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

say "Installing what the quick start builds, and no more"
rm -f "$build"/sylver "$build"/sylver.1 "$build"/sylver.bash
"$root/scripts/quickstart.sh" >/dev/null
cmake --install "$build" --prefix prefix >/dev/null
[[ -s prefix/share/man/man1/sylver.1 ]]
for program in "$build"/sylver{,-check} prefix/bin/*; do
  # An empty entry in the search path for libraries names the current folder.
  [[ ! $(readelf --dynamic "$program" | grep PATH) =~ \[:|::|:\]|\[\] ]]
done
cpack --config "$build/CPackConfig.cmake" >/dev/null

say "The .deb"
[[ $(dpkg-deb --field sylver_*.deb Depends) == *libhdf5* ]]
dpkg-deb --extract sylver_*.deb deb
[[ $(deb/usr/bin/sylver run deb/usr/share/sylver/configs/tour.toml) == *'pairs: 48 positions'* ]]
[[ $(deb/usr/share/sylver/scripts/submit.sh deb/usr/share/sylver/configs/overnight.toml --dry-run) == *deb/usr/*bin/sylver* ]]
[[ $(man --warnings --local-file deb/usr/share/man/man1/sylver.1 2>&1 >page.txt) == '' ]]
grep -q 'sylver export' page.txt
deb/usr/bin/sylver prove 8 10 22 --output proof.h5 >/dev/null
[[ $(deb/usr/bin/sylver verify proof.h5) == 'Verified: {8,10,22} is P.'* ]]
# shellcheck source=/dev/null
source deb/usr/share/bash-completion/completions/sylver
COMP_WORDS=(sylver export x.h5 --format la)
COMP_CWORD=4
_sylver
[[ ${COMPREPLY[*]} == latex ]]

say "The tarball, and find_package"
mkdir tarball
tar -xzf sylver-*.tar.gz -C tarball --strip-components=1
cmake -S "$root/tests/install/consumer" -B consumer -DCMAKE_PREFIX_PATH="$PWD/tarball" >/dev/null
cmake --build consumer >/dev/null
[[ $(consumer/consumer tarball/share/sylver/configs/tour.toml) == '13 30 PPNNP' ]]

say "pandas"
/usr/bin/python3 tarball/share/sylver/examples/read_with_pandas.py results/tour.h5 pairs >frame.txt
grep -Eq '^0 +4 +5 +\(4, 5\) +N +\(11,\) +True +sweep +NaN +1 +4 +11 +6 +True +True$' frame.txt
