#!/usr/bin/env bash
# Builds the package as pip does for users, and times it beside C++: run.sh [MESH]...
set -euo pipefail
# shellcheck source=bindings/python/tools.sh
source "$(dirname "${BASH_SOURCE[0]}")/../tools.sh"

build=$root/build/python
offline_pip install --upgrade --target "$build/site" --config-settings "build-dir=$build/cmake" "$root"
cmake --build "$build/cmake" --target python-ray-timer >/dev/null

(($#)) || set -- "$root/assets/ships/dragonfly.obj"
PYTHONPATH=$build/site "$python" "$root/bindings/python/bench/rays.py" \
  "$build/cmake/bin/python-ray-timer" "$@"
