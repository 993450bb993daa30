#!/usr/bin/env bash
# Builds Nestbox and its peers, runs them on the same inputs, and prints the table.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
prefix=${NESTBOX_PEERS:-${XDG_CACHE_HOME:-$HOME/.cache}/nestbox/peers}
programs=$root/build/release/bin
peers=$root/build/peers
results=$root/build/bench.tsv
model_workloads=points,contains,ray,rays,sphere,sweep,pair,distance,slanted,terrain,compound,build
usual_workloads=$model_workloads,frame,broad,convex,hulls,characters,animation,everyday,shapes,scenes
workloads=$usual_workloads,worst
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
all_peers=plain,scalar,native,jolt,embree,coal,fcl-float,fcl,bullet,ode

usage() {
  cat <<END
usage: ./dev bench [--only WORKLOAD,...] [--peers PEER,...] [--rounds N] [MODEL [--boxes FILE]]...

Workloads: ${workloads//,/, }
rays, slanted, terrain, hulls, everyday, shapes and worst are groups: shapes/sweep picks the rows of shapes that start so.
worst runs only when it is named.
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
    [[ ,$3, == *,"${name%%/*}",* ]] || refuse "unknown $1 $name"
  done
}

read_arguments() {
  only=$usual_workloads chosen_peers=$all_peers rounds=1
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

# wants WORKLOAD,...: whether any of them, or a row of one, was asked for.
wants() { [[ ,$only, =~ ,(${1//,/|})[,/] ]]; }

build_targets() { cmake --build "$1" --parallel "$jobs" --target "${@:2}"; }

# Builds only what will run, and lists that in `contestants`.
build() {
  local ours=() theirs=() tools=(bench-table) peer name
  if wants "$model_workloads"; then ours+=(bench-nestbox); fi
  if wants rays; then ours+=(bench-nestbox-boxes); fi
  if wants animation; then ours+=(bench-nestbox-animation); fi
  if wants frame,broad; then ours+=(bench-nestbox-world); fi
  if wants everyday,shapes; then ours+=(bench-nestbox-everyday); fi
  if wants convex,worst; then ours+=(bench-nestbox-contacts); fi
  if wants hulls; then ours+=(bench-nestbox-hulls) && tools+=(bench-bake-hulls); fi
  if wants characters; then ours+=(bench-nestbox-characters); fi
  if wants worst; then ours+=(bench-nestbox-world-calls bench-nestbox-turning); fi
  if wants scenes; then tools+=(bench-scenes); fi
  cmake -S "$root" --preset release --log-level=WARNING -DNESTBOX_BENCH=ON >/dev/null
  build_targets "$root/build/release" "${ours[@]}" "${tools[@]}"
  contestants=("${ours[@]/#/$programs/}")
  [[ $only != scenes ]] || return 0

  cmake -S "$root/bench/peers" -B "$peers" -G Ninja --log-level=WARNING -DBoost_NO_WARN_NEW_VERSIONS=ON \
    -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
  for peer in ${chosen_peers//,/ }; do
    name=peer-$peer
    if ninja -C "$peers" -t query "$name" &>/dev/null; then
      theirs+=("$name")
    else
      say "skipping $peer, which is not installed (see bench/README.md)"
    fi
  done
  ((${#theirs[@]} == 0)) || build_targets "$peers" "${theirs[@]}"
  contestants+=("${theirs[@]/#/$peers/}")
}

# The contestants read only .obj, so other formats are converted. The old ending stays in the name.
convert_models() {
  local i obj folder=$root/build/bench-models
  for i in "${!models[@]}"; do
    [[ ${models[i]} != @(--boxes|*.obj) ]] || continue
    ((i == 0)) || [[ ${models[i - 1]} != --boxes ]] || continue
    build_targets "$root/build/release" bench-to-obj
    mkdir -p "$folder"
    obj=$folder/${models[i]##*/}.obj
    "$programs/bench-to-obj" "${models[i]}" >"$obj"
    models[i]=$obj
  done
}

# Gives each model a file of its baked hulls.
bake_hulls() {
  local i file given=("${models[@]}") folder=$root/build/bench-models
  mkdir -p "$folder"
  models=()
  for i in "${!given[@]}"; do
    models+=("${given[i]}")
    [[ ${given[i]} != --boxes ]] || continue
    ((i == 0)) || [[ ${given[i - 1]} != --boxes ]] || continue
    file=$folder/$i.hulls
    "$programs/bench-bake-hulls" "${given[i]}" >"$file"
    models+=(--hulls "$file")
  done
}

# The lint preset cannot see the peers from conda-forge, so `./dev lint` has them checked here.
lint_peers() {
  local folder=$root/build/lint-peers peer
  cmake -S "$root/bench/peers" -B "$folder" -G Ninja --log-level=WARNING \
    -DBoost_NO_WARN_NEW_VERSIONS=ON -DCMAKE_PREFIX_PATH="$prefix" \
    -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_EXPORT_COMPILE_COMMANDS=ON >/dev/null
  for peer in jolt jolt_animation jolt_characters jolt_everyday jolt_hulls embree coal; do
    if grep -q "/$peer.cpp" "$folder/compile_commands.json"; then
      echo "$root/bench/peers/$peer.cpp"
    else
      say "not linting $peer, which is not installed"
    fi
  done | xargs -r -d '\n' -n 1 -P "$(nproc)" clang-tidy --quiet -p "$folder"
}

run_all() {
  local contestant
  for contestant in "${contestants[@]}"; do
    say "running ${contestant##*/}"
    "$contestant" --only "$only" "${models[@]}"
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
convert_models >&2
if wants hulls; then bake_hulls; fi
if [[ $only != scenes ]]; then
  for ((round = 0; round < rounds; ++round)); do run_all; done >"$results"
  say "every measurement is in $results, and the chart beside it"
  "$programs/bench-table" "${results%.tsv}.svg" <"$results"
fi
if wants scenes; then "$programs/bench-scenes" --only "$only" "${models[@]}"; fi
