#!/usr/bin/env bash
# Builds the core and its tests for another platform, and runs them under its emulator.
# usage: run.sh aarch64|windows
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=tools/packages.sh
source tools/packages.sh

platform=$1
build=$PWD/build/$platform
toolchain=$PWD/cmake/toolchains/$platform.cmake
prefix=$build/prefix
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

# build_dependency NAME FOLDER [CMAKE_OPTION]...
build_dependency() {
  local folder=$build/dependencies/$1
  cmake -S "$2" -B "$folder" -G Ninja --toolchain "$toolchain" --install-prefix "$prefix" \
    -Wno-dev --log-level=WARNING -DCMAKE_INSTALL_MESSAGE=NEVER -DCMAKE_UNITY_BUILD=ON "${@:3}"
  cmake --build "$folder" --parallel "$jobs" --target install
}

build_dependency googletest /usr/src/googletest -DBUILD_GMOCK=OFF
rapidcheck=OFF # Debian has no build of it for Windows.
if [[ $platform == aarch64 ]]; then
  rapidcheck=ON
  (cd "$build" && private_apt arm64 download librapidcheck-dev:arm64)
  dpkg-deb --extract "$build"/librapidcheck-dev_*.deb "$prefix"
fi
highway=$(debian_source highway)

# Wine gets a home of its own, and is kept from offering to install .NET and a browser.
export WINEPREFIX=$build/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='

cmake --preset release -B "$build" --toolchain "$toolchain" --log-level=WARNING \
  -DCMAKE_FIND_ROOT_PATH="$prefix" -DFETCHCONTENT_SOURCE_DIR_HIGHWAY="$highway" \
  -DNESTBOX_BAKE=OFF -DNESTBOX_IO=OFF -DNESTBOX_RAPIDCHECK=$rapidcheck -DNESTBOX_WERROR=ON >/dev/null
cmake --build "$build" --parallel "$jobs"
# Two tests that start together would both try to make that home.
[[ $platform != windows ]] || wineboot --init
ctest --test-dir "$build" --parallel "$jobs" --output-on-failure --no-tests=error
