#!/usr/bin/env bash
# Installs the package outside the checkout, from a wheel and from a git URL, and tests it there.
set -euo pipefail
# shellcheck source=bindings/python/tools.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../bindings/python/tools.sh"

work=$(cd "$(mktemp -d)" && pwd -P)
trap 'rm -rf "$work"' EXIT
cd "$work"

# A repository of the files as they are now, committed or not.
git init --quiet source
git -C "$root" ls-files -z --cached --others --exclude-standard |
  tar -C "$root" --null --ignore-failed-read -T - -c | tar -C source -x
git -C source add --all
git -C source -c user.name=check -c user.email= -c commit.gpgsign=false commit --quiet -m Snapshot

# Both builds have the relative paths and flags of the release preset, so ccache compiles it once.
export TMPDIR=$work CCACHE_BASEDIR=$work CMAKE_CXX_COMPILER_LAUNCHER=ccache CXX=${CXX:-c++}
export SKBUILD_BUILD_DIR=build/release CMAKE_ARGS=${CI:+-DNESTBOX_WERROR=ON}

offline_pip wheel --wheel-dir wheels ./source
offline_pip install --target from-wheel wheels/*.whl
offline_pip install --target from-git "git+file://$work/source"

for site in from-wheel from-git; do
  echo "python: $site"
  PYTHONPATH=$work/$site "$python" source/examples/python/bake.py source/assets/ships/mule.obj
done

echo "python: the wheel carries all but the C and C++ runtimes"
ldd from-wheel/nestbox/_core*.so | grep '=>' >libraries
grep -q "libassimp.* => $work/from-wheel/" libraries
if grep -v "=> $work/from-wheel/" libraries | grep -Ev 'lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+)\.so'; then exit 1; fi

export PYTHONPATH=$work/from-wheel
"$python" -m pytest --quiet -W error source/tests/python
"$python" -m mypy.stubtest --allowlist source/tests/python/stubtest-allowlist.txt nestbox._core
"$python" -m mypy --strict source/examples/python
