# shellcheck shell=bash
# Fetches what is not installed on the system into a cache: Debian's sources, and conda-forge's tools.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/nestbox

# private_apt ARCHITECTURE VERB ARG... works in the current folder. A private copy of apt's state
# leaves the system's own as it is.
private_apt() {
  local state=$cache/apt-$1 keyring=/usr/share/keyrings/debian-archive-keyring.gpg kind
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$state/sources.list"
    -o "Dir::Etc::SourceParts=$state/none" -o "Dir::State::Lists=$state/lists"
    -o "Dir::Cache=$state" -o "APT::Architectures::=$1")
  if [[ ! -e $state/updated ]]; then
    mkdir -p "$state"/{lists/partial,none}
    for kind in deb deb-src; do
      apt-get indextargets --format "$kind [arch=$1 signed-by=$keyring] \$(REPO_URI) \$(RELEASE) main" \
        'Label: Debian' 'Identifier: Packages' 'Component: main'
    done | sort -u >"$state/sources.list"
    "${apt[@]}" update && touch "$state/updated"
  fi
  "${apt[@]}" "${@:2}"
}

# debian_source PACKAGE prints the folder of that package's sources.
debian_source() (
  set -e
  local folder=$cache/sources/$1
  if [[ ! -d $folder/source ]]; then
    mkdir -p "$folder"
    cd "$folder"
    private_apt "$(dpkg --print-architecture)" source "$1" >&2
    mv "$1"-*/ source
  fi
  echo "$folder/source"
)

# node_tools installs the packages of package.json, and a Node.js if there is none that is new enough.
node_tools() {
  node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' 2>/dev/null ||
    PATH=$(conda_tools node nodejs=22)/bin:$PATH
  [[ node_modules/.package-lock.json -nt package-lock.json ]] ||
    npm ci --silent --no-audit --no-fund --ignore-scripts
}

# conda_tools NAME PACKAGE... prints the folder in which those packages are installed.
conda_tools() (
  set -e
  local folder=$cache/$1
  if [[ $(cat "$folder/packages" 2>/dev/null) != "${*:2}" ]]; then
    if ! command -v micromamba >/dev/null; then
      echo "This needs micromamba, to install ${*:2} from conda-forge." >&2
      exit 1
    fi
    echo "installing ${*:2} into $folder" >&2
    rm -rf "$folder"
    micromamba create --quiet --yes --prefix "$folder" --channel conda-forge "${@:2}" >&2
    echo "${*:2}" >"$folder/packages"
  fi
  echo "$folder"
)
