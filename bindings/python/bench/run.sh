#!/usr/bin/env bash
# Builds the package as pip does for users, and times it beside C++: run.sh [MESH]...
set -euo pipefail
# shellcheck source=bindings/python/tools.sh
source "$(dirname "${BASH_SOURCE[0]}")/../tools.sh"

build=$root/build/python
export CCACHE_BASEDIR=$root CMAKE_CXX_COMPILER_LAUNCHER=ccache CXX=${CXX:-c++}
export CMAKE_ARGS=${CI:+-DNESTBOX_WERROR=ON}
offline_pip install --upgrade --target "$build/site" --config-settings "build-dir=$build" "$root"
cmake --build "$build" --target python-ray-timer >/dev/null

(($#)) || set -- "$root/assets/ships/dragonfly.obj"
PYTHONPATH=$build/site "$python" "$root/bindings/python/bench/rays.py" \
  "$build/bin/python-ray-timer" "$@"
