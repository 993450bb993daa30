#!/usr/bin/env bash
# Builds the core and its tests for another platform, and runs them under its emulator.
# usage: run.sh aarch64|windows
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

platform=$1
sources=$PWD/build/cross-sources
build=$PWD/build/$platform
toolchain=$PWD/cmake/toolchains/$platform.cmake
prefix=$build/prefix
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

# Fetches Highway's sources and RapidCheck for ARM from Debian. A private copy of apt's state
# leaves the system's own as it is.
fetch_sources() (
  mkdir -p "$sources"/apt/{lists/partial,none}
  cd "$sources"
  local keyring=/usr/share/keyrings/debian-archive-keyring.gpg kind
  for kind in deb deb-src; do
    apt-get indextargets --format "$kind [arch=arm64 signed-by=$keyring] \$(REPO_URI) \$(RELEASE) main" \
      'Label: Debian' 'Identifier: Packages' 'Component: main'
  done | sort -u >apt/sources.list
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/apt/sources.list"
    -o "Dir::Etc::SourceParts=$PWD/apt/none" -o "Dir::State::Lists=$PWD/apt/lists"
    -o "Dir::Cache=$PWD/apt" -o APT::Architectures::=arm64)
  "${apt[@]}" update
  "${apt[@]}" source highway
  "${apt[@]}" download librapidcheck-dev:arm64
  touch fetched
)

# build_dependency NAME FOLDER [CMAKE_OPTION]...
build_dependency() {
  local folder=$build/dependencies/$1
  cmake -S "$2" -B "$folder" -G Ninja --toolchain "$toolchain" --install-prefix "$prefix" \
    -Wno-dev --log-level=WARNING -DCMAKE_INSTALL_MESSAGE=NEVER -DCMAKE_UNITY_BUILD=ON "${@:3}"
  cmake --build "$folder" --parallel "$jobs" --target install
}

[[ -e $sources/fetched ]] || fetch_sources
build_dependency highway "$sources"/highway-*/ -DCMAKE_UNITY_BUILD=OFF -DBUILD_TESTING=OFF \
  -DHWY_ENABLE_TESTS=OFF -DHWY_ENABLE_EXAMPLES=OFF -DHWY_ENABLE_CONTRIB=OFF
build_dependency googletest /usr/src/googletest -DBUILD_GMOCK=OFF
[[ $platform != aarch64 ]] || dpkg-deb --extract "$sources"/librapidcheck-dev_*.deb "$prefix"

# Wine gets a home of its own, and is kept from offering to install .NET and a browser.
export WINEPREFIX=$build/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='

cmake --preset release -B "$build" --toolchain "$toolchain" --log-level=WARNING \
  -DCMAKE_FIND_ROOT_PATH="$prefix" \
  -DNESTBOX_BAKE=OFF -DNESTBOX_IO=OFF -DNESTBOX_WERROR=ON >/dev/null
cmake --build "$build" --parallel "$jobs"
# Two tests that start together would both try to make that home.
[[ $platform != windows ]] || wineboot --init
ctest --test-dir "$build" --parallel "$jobs" --output-on-failure --no-tests=error
