#!/usr/bin/env bash
# Builds and tests the libraries and the program with conda-forge's newest Clang, libc++ and
# dependencies. Remove the folder that it prints to get newer ones.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=tools/packages.sh
source tools/packages.sh

tools=$(conda_tools latest clangxx libcxx-devel lld cmake ninja assimp fmt libhwy qhull pugixml \
  meshoptimizer cli11 nlohmann_json fast_float zlib glm)
PATH=$tools/bin:$PATH
echo "$tools: $(clang++ --version | head -1)"

build=$PWD/build/latest
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
export CC=clang CXX=clang++ CXXFLAGS="-stdlib=libc++ -DFMT_HEADER_ONLY"
export LDFLAGS="-fuse-ld=lld -L$tools/lib -Wl,-rpath,$tools/lib"

# conda-forge builds these with libstdc++, whose types are in their interfaces. So is RapidCheck,
# whose one test is left out.
for package in draco googletest; do
  source=$(debian_source $package)
  cmake -S "$source" -B "$build/dependencies/$package" -G Ninja --install-prefix "$build/prefix" \
    -Wno-author -Wno-unused-cli --log-level=ERROR -DCMAKE_INSTALL_MESSAGE=NEVER \
    -DCMAKE_POLICY_VERSION_MINIMUM=3.5 -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS_NONE=-w \
    -DCMAKE_POSITION_INDEPENDENT_CODE=ON -DBUILD_GMOCK=OFF
  cmake --build "$build/dependencies/$package" --parallel "$jobs" --target install
done

# stb is a few headers, which conda-forge lacks.
mkdir -p "$build/prefix/include"
cp -r /usr/include/stb "$build/prefix/include"

cmake --preset release -B "$build" --log-level=WARNING -DCMAKE_PREFIX_PATH="$build/prefix;$tools" \
  -DCMAKE_IGNORE_PREFIX_PATH="/usr;/" -DCMAKE_CXX_SCAN_FOR_MODULES=OFF -DNESTBOX_ASSIMP=ON \
  -DNESTBOX_VIEW=OFF -DNESTBOX_RAPIDCHECK=OFF -DNESTBOX_WERROR=ON >/dev/null
cmake --build "$build" --parallel "$jobs"
ctest --test-dir "$build" --parallel "$jobs" --output-on-failure --no-tests=error
tests/latest/clang-cl.sh "$tools"
