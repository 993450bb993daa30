#!/usr/bin/env bash
# Builds Nestbox and its peers, runs them on the same inputs, and prints the table.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
prefix=${NESTBOX_PEERS:-${XDG_CACHE_HOME:-$HOME/.cache}/nestbox/peers}
programs=$root/build/release/bin
peers=$root/build/peers
results=$root/build/bench.tsv
workloads=points,contains,ray,sphere,sweep,pair,distance,compound,frame,broad,build,scenes
all_peers=plain,scalar,native,jolt,embree,coal,fcl-float,fcl,bullet,ode

usage() {
  cat <<END
usage: ./dev bench [--only WORKLOAD,...] [--peers PEER,...] [--rounds N] [MODEL.obj [--boxes FILE]]...

Workloads: ${workloads//,/, }
Peers: ${all_peers//,/, }
With more rounds than 1, everyone runs in each, and the best time of each measurement counts.
Without models, five from NESTBOX_CORPUS are used, or else the project's own ships.
NESTBOX_PEERS names the conda prefix for Jolt, Embree and Coal ($prefix).
END
}

say() { echo "bench: $*" >&2; }

refuse() {
  say "$@"
  usage >&2
  exit 2
}

# check_names KIND LIST KNOWN
check_names() {
  [[ -n $2 ]] || refuse "the list of ${1}s is empty"
  local name names
  IFS=, read -ra names <<<"$2"
  for name in "${names[@]}"; do
    [[ ,$3, == *,"$name",* ]] || refuse "unknown $1 $name"
  done
}

read_arguments() {
  only=$workloads chosen_peers=$all_peers rounds=1
  models=()
  while (($#)); do
    case $1 in
      -h | --help) usage && exit ;;
      --only) only=${2:-} && shift ;;
      --peers) chosen_peers=${2:-} && shift ;;
      --rounds) rounds=${2:-} && shift ;;
      --boxes) models+=("$1") ;;
      -*) refuse "unknown option $1" ;;
      *) [[ -f $1 ]] || refuse "no file $1" && models+=("$1") ;;
    esac
    shift || true
  done
  check_names workload "$only" "$workloads"
  check_names peer "$chosen_peers" "$all_peers"
  [[ $rounds =~ ^[1-9][0-9]*$ ]] || refuse "--rounds needs a number above 0"

  ((${#models[@]} == 0)) || return 0
  if [[ -n ${NESTBOX_CORPUS:-} ]]; then
    models=("$NESTBOX_CORPUS"/models/{fighter,plane,spot,bunny,lander}.obj)
  else
    say "NESTBOX_CORPUS is not set, so the models are the project's own ships"
    models=("$root"/assets/ships/*.obj)
  fi
}

fetch_peers() {
  [[ ! -d $prefix ]] && command -v micromamba >/dev/null || return 0
  say "installing Jolt, Embree and Coal into $prefix"
  micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge \
    jolt-physics=5 embree=4 coal=3 >&2 || say "micromamba failed"
}

build() {
  cmake -S "$root" --preset release --log-level=WARNING -DNESTBOX_BENCH=ON >/dev/null
  cmake --build "$root/build/release" --parallel "$(nproc)" --target bench/all
  cmake -S "$root/bench/peers" -B "$peers" -G Ninja --log-level=WARNING -DBoost_NO_WARN_NEW_VERSIONS=ON \
    -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
  cmake --build "$peers" --parallel "$(nproc)"
}

# The lint preset cannot see the peers from conda-forge, so `./dev lint` has them checked here.
lint_peers() {
  local folder=$root/build/lint-peers peer
  cmake -S "$root/bench/peers" -B "$folder" -G Ninja --log-level=WARNING \
    -DBoost_NO_WARN_NEW_VERSIONS=ON -DCMAKE_PREFIX_PATH="$prefix" \
    -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_EXPORT_COMPILE_COMMANDS=ON >/dev/null
  for peer in jolt embree coal; do
    if grep -q "/$peer.cpp" "$folder/compile_commands.json"; then
      echo "$root/bench/peers/$peer.cpp"
    else
      say "not linting $peer, which is not installed"
    fi
  done | xargs -r -d '\n' -n 1 -P "$(nproc)" clang-tidy --quiet -p "$folder"
}

run_contestant() {
  say "running ${1##*/}"
  "$1" --only "$only" "${models[@]}"
}

run_all() {
  run_contestant "$programs/bench-nestbox"
  run_contestant "$programs/bench-nestbox-world"
  local peer
  for peer in ${chosen_peers//,/ }; do
    if [[ -x $peers/peer-$peer ]]; then
      run_contestant "$peers/peer-$peer"
    else
      say "skipping $peer, which is not installed (see bench/README.md)"
    fi
  done
}

if [[ ${1:-} == --lint ]]; then
  fetch_peers
  lint_peers
  exit
fi

read_arguments "$@"
fetch_peers
build >&2
if [[ $only != scenes ]]; then
  for ((round = 0; round < rounds; ++round)); do run_all; done >"$results"
  say "every measurement is in $results, and the chart beside it"
  "$programs/bench-table" "${results%.tsv}.svg" <"$results"
fi
"$programs/bench-scenes" --only "$only" "${models[@]}"
