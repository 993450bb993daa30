#!/usr/bin/env bash
# Has the Khronos validator read each kind of .glb that Nestbox writes. Needs Node.js and npm.
# usage: tests/cli/validate-glb.sh [BUILD_FOLDER]
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

build=${1:-build/release}
work=$build/validate-glb
mkdir -p "$work"
[[ -d $work/node_modules/gltf-validator ]] ||
  npm install --silent --no-audit --no-fund --ignore-scripts --prefix "$work" \
    gltf-validator@2.0.0-dev.3.10

# Meshes with their colliders, and colliders alone.
models=(assets/ships/dragonfly.obj tests/cli/samples/version{1,2,2-nodes}.json)
mixed=(assets/ships/halo.obj --shapes "box,sphere,capsule,cylinder,hull" --parts 8)
"$build/bin/nestbox" bake "${mixed[@]}" -o "$work/mixed-omi.glb" >/dev/null
"$build/bin/nestbox" bake "${mixed[@]}" -o "$work/mixed-unreal.glb" --unreal >/dev/null
"$build/bin/nestbox" bake "${models[@]}" -o "$work/{name}-omi.glb" >/dev/null
"$build/bin/nestbox" bake "${models[@]}" -o "$work/{name}-unreal.glb" --unreal >/dev/null
NODE_PATH=$work/node_modules node tests/cli/validate-glb.js "$work"/*.glb
