#!/usr/bin/env bash
# Uses Nestbox from outside the checkout, in each way that docs/install.md describes.
# usage: run.sh FOLDER_OF_PACKAGES
set -euo pipefail

packages=$(realpath "$1")
checkout=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
# shellcheck source=tools/packages.sh
source "$checkout/tools/packages.sh"
work=$(mktemp -d)
is_installed=false
uninstall() { if $is_installed; then dpkg --purge nestbox >/dev/null && is_installed=false; fi; }
trap 'wait; uninstall; rm -rf "$work"' EXIT
cd "$work"

export CMAKE_GENERATOR=Ninja CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
unset CFLAGS CXXFLAGS

fail() {
  echo "test-install: $*" >&2
  exit 1
}

# Shows a command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || fail "$* failed:"$'\n'"$output"
}

# configure PROJECT [CMAKE_OPTION]... starts afresh, in PROJECT/build.
configure() {
  rm -rf "$1"
  cp -r "$checkout/tests/install/$1" .
  cp "$checkout"/{tests/install/bake_and_shoot.cpp,examples/first_shot.{c,cpp}} "$1"
  ln -s "$work/repository" "$1/nestbox"
  cmake -S "$1" -B "$1/build" "${@:2}"
}

# use_with_cmake PREFIX [CMAKE_OPTION]...
use_with_cmake() {
  local project
  for project in installed installed_c; do
    quietly configure $project -DCMAKE_PREFIX_PATH="$1" "${@:2}"
    grep -qxF "nestbox_DIR:PATH=$1/lib/cmake/nestbox" $project/build/CMakeCache.txt ||
      fail "find_package found another Nestbox than the one in $1"
    quietly cmake --build $project/build
    $project/build/game
  done
}

# shellcheck disable=SC2046  # The flags are separate words.
use_with_pkg_config() (
  export PKG_CONFIG_PATH=$1/lib/pkgconfig LD_LIBRARY_PATH=$1/lib
  cp "$checkout"/{tests/install/bake_and_shoot.cpp,examples/first_shot.c} .
  c++ -std=c++20 bake_and_shoot.cpp $(pkg-config --cflags --libs nestbox-bake) -o game
  cc first_shot.c $(pkg-config --cflags --libs nestbox-bake) -o c_game
  ./game
  ./c_game
)

# use_installed PREFIX [CMAKE_OPTION]... builds and runs both programs, with both tools.
use_installed() {
  use_with_pkg_config "$1" &
  use_with_cmake "$@"
  wait $!
}

# Each library that a user's program links comes from a package that the .deb depends on.
check_depends() {
  local depends flag owner
  depends=$(dpkg-deb --field "$1" Depends)
  for flag in $(PKG_CONFIG_PATH=$2/lib/pkgconfig pkg-config --libs-only-l nestbox-bake nestbox-io); do
    case $flag in -lnestbox* | -lstdc++ | -lm) continue ;; esac
    owner=$(dpkg-query --search "$(realpath -s "$(cc -print-file-name="lib${flag#-l}.so")")")
    [[ ", $depends," == *", ${owner%%:*},"* ]] || fail "the .deb lacks ${owner%%:*}, for $flag"
  done
  [[ $depends == *libqhull-r* ]] || fail "the .deb lacks the libraries that its programs load"
}

check_packages() {
  local deb=("$packages"/*.deb) prefix=$work/unpacked/usr
  dpkg-deb --extract "${deb[0]}" unpacked
  mkdir tarball
  tar -xf "$packages"/*.tar.gz -C tarball --strip-components=1
  diff -r tarball "$prefix" || fail "the tarball and the .deb differ"

  if [[ -n ${CI:-} ]] && ((EUID == 0)) && ! dpkg-query --status nestbox &>/dev/null; then
    is_installed=true prefix=/usr
    quietly dpkg --install "${deb[0]}"
  fi
  check_depends "${deb[0]}" "$prefix"
  cmp "$checkout/LICENSE" tarball/share/doc/nestbox/copyright
  "$prefix/bin/nestbox" --version | grep -E '^nestbox [0-9.]+ \(\w+\)$'
  use_installed "$prefix" -DWITH_IO=ON
  ln -s "$checkout/assets" .
  installed/build/reader | grep 'hit triangle'
  # shellcheck disable=SC2046
  c++ installed/build/CMakeFiles/reader.dir/*.o -o reader \
    $(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --libs nestbox-io)
  ./reader | grep 'hit triangle'

  # A part's dependencies matter only to those who ask for that part.
  quietly configure installed -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_DISABLE_FIND_PACKAGE_draco=ON
  ! configure installed -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_DISABLE_FIND_PACKAGE_Qhull=ON &>log ||
    fail "nestbox::bake was found without Qhull"
  grep -q 'nestbox::bake needs the package Qhull' log || fail "no word of Qhull in: $(cat log)"
  uninstall
}

# A repository of the files as they are now, committed or not.
make_repository() {
  mkdir repository
  git -C "$checkout" ls-files -z --cached --others --exclude-standard |
    tar -C "$checkout" --null --files-from=- --ignore-failed-read -c | tar -C repository -x
  git -C repository init -q --initial-branch=main
  git -C repository add --all
  git -C repository -c user.name=test -c user.email= -c commit.gpgsign=false commit -qm Nestbox
}

check_core_alone() {
  quietly configure vendored
  local found built
  found=$(sed -nE 's/^(\w+)_DIR:PATH=.*/\1/p' vendored/build/CMakeCache.txt)
  [[ $found == hwy ]] || fail "the core should need only Highway, but looked for: $found"
  built=$(ninja -C vendored/build -t targets all | sed -nE 's/: \w+_LINKER_.*//p' | sort | xargs)
  [[ $built == "game nestbox/src/libnestbox.a" ]] || fail "a subproject builds: $built"
}

# Every exported name is the C API's, or in the namespace itself, and is in a public header.
check_exports() {
  local symbol name count=0
  while read -r symbol; do
    [[ $symbol =~ ^(vtable\ for\ |typeinfo\ (name\ )?for\ )?(nestbox(_|::)[^\(\[]+) ]] ||
      fail "$1 exports $symbol"
    for name in ${BASH_REMATCH[3]//[:~=]/ }; do
      if [[ $name == detail || $name == Workers ]] || ! grep -rqw "$name" repository/include; then
        fail "$1 exports $symbol"
      fi
    done
    count=$((count + 1))
  done < <(nm --dynamic --defined-only --demangle --format=just-symbols "$1")
  ((count > 0)) || fail "$1 exports nothing"
}

# Shared and unoptimized, since the packages are static and optimized. As on a machine that has
# neither Highway nor Qhull, with Debian's sources in place of the downloads.
build_fetched() {
  local highway qhull
  highway=$(debian_source highway)
  qhull=$(debian_source qhull)
  quietly configure fetched -DNESTBOX_URL="file://$work/repository" -DBUILD_SHARED_LIBS=ON \
    -DCMAKE_DISABLE_FIND_PACKAGE_{hwy,Qhull}=ON \
    -DFETCHCONTENT_SOURCE_DIR_HIGHWAY="$highway" -DFETCHCONTENT_SOURCE_DIR_QHULL="$qhull" \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0
  quietly cmake --build fetched/build
}

check_fetched() {
  fetched/build/game
  fetched/build/c_game
  ! ldd fetched/build/game | grep -E 'hwy|qhull' || fail "the system's libraries are still in use"

  local leaked
  leaked=$(ninja -C fetched/build -t commands game c_game | grep -E 'CMakeFiles/(c_)?game\.dir' |
    tr ' ' '\n' | grep '^-' | grep -Ev '^-(MD|MT|MF|o|c|std=gnu\+\+20|I.*/include|Wl,-rpath.*)$' || true)
  [[ -z $leaked ]] || fail "flags leak to the parent project: $leaked"
  ctest --test-dir fetched/build --show-only | grep -q 'Total Tests: 0' || fail "the parent gains tests"
  quietly cmake --install fetched/build --prefix "$work/shared"
  [[ ! -e shared ]] || fail "the parent installs Nestbox unasked"

  quietly cmake fetched/build -DNESTBOX_INSTALL=ON
  quietly cmake --build fetched/build
  quietly cmake --install fetched/build --prefix "$work/shared"
  mv shared moved
  rm -rf fetched
  check_exports moved/lib/libnestbox.so
  check_exports moved/lib/libnestbox-bake.so
  use_installed "$work/moved" -DCMAKE_DISABLE_FIND_PACKAGE_{hwy,Qhull}=ON
}

make_repository
build_fetched &
building=$!
check_core_alone
check_packages
wait $building
check_fetched
echo "test-install: passed in $SECONDS s"
