#!/usr/bin/env bash
# Builds the static page into build/web, from the npm package in bindings/js/dist.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

site=build/web
rm -rf "$site"
mkdir -p "$site"/{ships,draco,licenses}
# An empty configuration makes "nestbox" mean the built package, and not its sources.
npx esbuild apps/web/src/{main,worker}.ts --outdir="$site" --bundle --minify --format=esm \
  --target=es2022 --tsconfig-raw='{}' --log-level=warning
cp apps/web/{index.html,style.css,icon.svg} "$site"
cp assets/ships/*.obj "$site/ships"
cp node_modules/three/examples/jsm/libs/draco/gltf/draco_{wasm_wrapper.js,decoder.wasm} "$site/draco"
cp bindings/js/dist/LICENSE* "$site/licenses"
cp node_modules/three/LICENSE "$site/licenses/LICENSE.three"
