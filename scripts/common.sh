# shellcheck shell=bash
# Set-up and building, shared by the other scripts. Source it.

unset CDPATH # With it, cd prints where it goes.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${SYLVER_BUILD:-$root/build}

say() { printf '==> %s\n' "$*" >&2; }

fail() {
  printf '%s: %s\n' "${0##*/}" "$*" >&2
  exit 2
}

# Prints those of the given Debian packages that are not installed.
missing_packages() {
  local package
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || echo "$package"
  done
}

# Installs Debian packages where needed. Fails if apt is not usable.
apt_install() {
  command -v apt-get >/dev/null || return 1
  local missing as_root=()
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)); then
    # Ask for a password only where the user is likely to have the right, as on a laptop.
    sudo -n true 2>/dev/null || { [[ -t 0 && " $(id -Gn) " =~ \ (sudo|admin|wheel)\  ]] && sudo -v; } || return 1
    as_root=(sudo)
  fi
  say "Installing with apt: ${missing[*]}"
  ${as_root[@]+"${as_root[@]}"} apt-get update -qq >&2 || say "Some package lists could not be fetched; trying with the rest"
  ${as_root[@]+"${as_root[@]}"} env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Makes the environment of environment.yml in .conda, which needs no root, and builds with it from here on.
use_conda() {
  local prefix=$root/.conda tool
  if ! cmp -s "$root/environment.yml" "$prefix/environment.yml"; then
    tool=$(command -v micromamba mamba conda | head -n 1) || true
    tool=${tool:-${MAMBA_EXE:-${CONDA_EXE:-}}}
    [[ -n $tool ]] || fail "apt is not usable here, and there is no micromamba, mamba or conda; see docs/install.md"
    say "apt is not usable here; installing from conda-forge into $prefix with ${tool##*/}"
    rm -rf "$prefix"
    CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true "$tool" env create --quiet --prefix "$prefix" --file "$root/environment.yml" >&2
    cp "$root/environment.yml" "$prefix/"
  fi
  export PATH=$prefix/bin:$PATH CMAKE_PREFIX_PATH=$prefix HDF5_ROOT=$prefix CC=$prefix/bin/cc CXX=$prefix/bin/c++
  export LDFLAGS="-Wl,-rpath,$prefix/lib ${LDFLAGS:-}"
}

# set_up [PACKAGE...] makes sure of the compiler, the libraries and any further Debian packages.
# SYLVER_PACKAGES=conda keeps apt out of it, and SYLVER_PACKAGES=system installs nothing.
set_up() {
  [[ ${SYLVER_PACKAGES:-} != system ]] || return 0
  if [[ ${SYLVER_PACKAGES:-} == conda || -d $root/.conda ]]; then
    use_conda
    return
  fi
  apt_install g++ cmake make libtbb-dev libhdf5-dev libboost-program-options-dev libtomlplusplus-dev libfmt-dev \
    nlohmann-json3-dev "$@" || use_conda
}

# build_targets TARGET... configures and builds. SYLVER_CMAKE_FLAGS holds further flags for CMake.
build_targets() {
  local flags jobs
  read -ra flags <<<"${SYLVER_CMAKE_FLAGS:-}"
  jobs=$(nproc)
  say "Building in $build (a few minutes the first time)"
  cmake -S "$root" -B "$build" --log-level=WARNING ${flags[@]+"${flags[@]}"} >/dev/null
  cmake --build "$build" --parallel "$((jobs < 8 ? jobs : 8))" --target "$@" >&2
}
