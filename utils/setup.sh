# shellcheck shell=bash
# What utils/run, utils/test and .ci/run share: installing packages, and building.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${SPIRULE_BUILD_DIR:-$root/build}

# shellcheck disable=SC2034
{
  packages_to_build=(g++ cmake ninja-build python3 llvm-22-dev libzstd-dev zlib1g-dev
    spirv-headers spirv-tools)
  packages_to_launch=(libvulkan-dev mesa-vulkan-drivers)
  packages_to_test=(libgtest-dev libgmock-dev libbenchmark-dev llvm-22-tools mlir-22-tools
    "${packages_to_launch[@]}" glslang-tools spirv-cross libz3-dev clang-22 libclang-rt-22-dev
    pocl-opencl-icd ocl-icd-libopencl1 llvm-spirv-15 time libmlir-22-dev vulkan-validationlayers
    python3-numpy)
}

on_debian_12() {
  # shellcheck disable=SC1091
  [ -r /etc/os-release ] && [ "$(. /etc/os-release && echo "$ID ${VERSION_ID:-}")" = "debian 12" ]
}

# Installs those of the named packages that are missing. Elsewhere than on Debian 12, it only
# notes them, for `configure` to list if it fails.
needed=()
install_packages() {
  needed+=("$@")
  on_debian_12 || return 0
  local package missing=() as_root=()
  for package in "$@"; do
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] ||
      missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "Installing ${missing[*]}" >&2
  if [ "$(id -u)" != 0 ]; then
    if ! command -v sudo >/dev/null; then
      echo "error: there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq </dev/null >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}

list_needed() {
  echo "This needs your system's counterparts of these Debian 12 packages: ${needed[*]}" >&2
  return 1
}

# Runs CMake with these arguments. A build folder keeps the generator that it was made with.
configure() {
  local generator=()
  if [ ! -f "$build/CMakeCache.txt" ] && command -v ninja >/dev/null; then
    generator=(-G Ninja)
  fi
  cmake -S "$root" -B "$build" "${generator[@]}" --log-level=WARNING "$@" </dev/null >&2 ||
    list_needed
}

build_targets() {
  cmake --build "$build" --parallel "$(getconf _NPROCESSORS_ONLN)" --target "$@" </dev/null
}
