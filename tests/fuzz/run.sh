#!/usr/bin/env bash
# Builds one libFuzzer target with the sanitizers, and runs it from the inputs kept here.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$here/../..
build=$root/build/fuzz

target=${1:-}
if [[ -z $target || ! -d $here/inputs/$target ]]; then
  echo "usage: run.sh TARGET [SECONDS [CORPUS_FOLDER]]" >&2
  echo "targets: $(cd "$here/inputs" && echo *)" >&2
  exit 2
fi
seconds=${2:-600}
corpus=${3:-$build/corpus/$target}

flags=(
  -O1 -gline-tables-only "-fsanitize=fuzzer-no-link,address,undefined" -fno-sanitize-recover=all
  -D_GLIBCXX_ASSERTIONS -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
)
cmake -S "$root" -B "$build" -G Ninja --log-level=WARNING -DNESTBOX_FUZZ=ON \
  -DCMAKE_BUILD_TYPE=Fuzz -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_CXX_FLAGS="${flags[*]}"
cmake --build "$build" --parallel "$(nproc)" --target "fuzz-$target"

mkdir -p "$corpus"
exec "$build/bin/fuzz-$target" -max_total_time="$seconds" -timeout=20 -print_final_stats=1 \
  -artifact_prefix="$build/$target-" "$corpus" "$here/inputs/$target"
