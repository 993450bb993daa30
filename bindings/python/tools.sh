# shellcheck shell=bash disable=SC2034
# Sets `root`, and `python` to an interpreter that can build and check the package.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
tools=${NESTBOX_PYTHON_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/nestbox/python}
python=$tools/bin/python

if [[ ! -x $tools/bin/pytest ]]; then
  packages=(pip numpy pybind11 scikit-build-core mypy pytest)
  echo "python: installing ${packages[*]} into $tools" >&2
  if command -v micromamba >/dev/null; then
    micromamba create --quiet --yes --prefix "$tools" --channel conda-forge python=3.11 "${packages[@]}" >&2
  else
    python3 -m venv "$tools"
    "$python" -m pip install --quiet "${packages[@]}"
  fi
fi

# offline_pip VERB ARG... builds with the tools above, and fetches nothing.
offline_pip() {
  "$python" -m pip "$1" --quiet --disable-pip-version-check --no-index --no-deps \
    --no-build-isolation --no-cache-dir "${@:2}"
}
export PIP_ROOT_USER_ACTION=ignore
