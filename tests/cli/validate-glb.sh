#!/usr/bin/env bash
# Has the Khronos validator read each kind of .glb that Nestbox writes, and three.js compare a model
# before and after --attach.
# usage: tests/cli/validate-glb.sh [BUILD_FOLDER]
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=tools/packages.sh
source tools/packages.sh

build=${1:-build/release}
work=$build/validate-glb
mkdir -p "$work"
node_tools

# Meshes with their colliders, and colliders alone.
models=(assets/ships/dragonfly.obj tests/cli/samples/version{1,2,2-nodes}.json)
mixed=(assets/ships/halo.obj --shapes "box,sphere,capsule,cylinder,hull" --parts 8)
"$build/bin/nestbox" bake "${mixed[@]}" -o "$work/mixed-omi.glb" >/dev/null
"$build/bin/nestbox" bake "${mixed[@]}" -o "$work/mixed-unreal.glb" --unreal >/dev/null
"$build/bin/nestbox" bake "${models[@]}" -o "$work/{name}-omi.glb" >/dev/null
"$build/bin/nestbox" bake "${models[@]}" -o "$work/{name}-unreal.glb" --unreal >/dev/null
"$build/bin/nestbox" bake tests/cli/samples/cart.gltf --per-node --parts 2 --shapes sphere,hull \
  --attach -o "$work/cart.glb" >/dev/null
node tests/cli/validate-glb.js "$work"/*.glb

# Characters with their hit boxes. The second bake replaces those of the first.
mkdir -p "$work/attached"
for model in assets/robot/robot.glb ${NESTBOX_CORPUS:+"$NESTBOX_CORPUS/animated/knight.glb"}; do
  stem=$work/attached/$(basename "$model" .glb)
  flags=(--animated --clip 0 --parts 12 --shapes "box,capsule,hull" --attach)
  "$build/bin/nestbox" bake "$model" "${flags[@]}" -o "$stem-omi.glb" >/dev/null
  "$build/bin/nestbox" bake "$stem-omi.glb" "${flags[@]}" --unreal -o "$stem-unreal.glb" >/dev/null
  node tests/cli/validate-glb.js --like "$model" "$stem"-*.glb
  node tests/three/attached.mjs "$model" "$stem"-*.glb
done
