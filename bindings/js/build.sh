#!/usr/bin/env bash
# Builds the npm package into bindings/js/dist, and packs it into build/npm.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=tools/packages.sh
source tools/packages.sh

tools=$(conda_tools emscripten emscripten=4.0 libhwy=1.4 nlohmann_json fast_float)
qhull=$(debian_source qhull)
node_tools
(
  PATH=$PATH:$tools/bin
  emcmake cmake -S bindings/js/wasm -B build/wasm -G Ninja --log-level=WARNING \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 \
    -DHEADERS="$tools/include" -DFETCHCONTENT_SOURCE_DIR_QHULL="$qhull" ${CI:+-DNESTBOX_WERROR=ON} >/dev/null
  cmake --build build/wasm --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
)

dist=bindings/js/dist
rm -rf "$dist" build/npm
npx tsc --project bindings/js
# A module that is in a script loads alike in Node, browsers, workers and every bundler. Text
# compresses badly, so the one that pages wait for is compressed first.
echo "export default \"$(gzip -9 <build/wasm/bin/query-module.wasm | base64 | tr -d '\n')\";" >$dist/query/query-module.js
cp build/wasm/bin/bake-module.js $dist/bake
cp LICENSE "$dist"
cp "$qhull/COPYING.txt" "$dist/LICENSE.qhull"
mkdir build/npm
npm pack --silent --ignore-scripts --workspace nestbox --pack-destination build/npm
