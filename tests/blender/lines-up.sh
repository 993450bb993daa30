#!/usr/bin/env bash
# Checks in Blender that colliders made with --for blender lie on their meshes.
# usage: lines-up.sh NESTBOX_PROGRAM [UNITTEST_ARGUMENT]...
set -euo pipefail

blender --background --factory-startup -noaudio --python-exit-code 1 \
  --python "$(dirname "${BASH_SOURCE[0]}")/lines_up_test.py" -- "$@" >/dev/null
