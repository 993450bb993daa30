#!/usr/bin/env bash
# Compiles the core with clang-cl and the flags that CMake gives it, and fails if it fuses any
# multiply and add. usage: clang-cl.sh FOLDER_OF_CLANG_LIBCXX_AND_HIGHWAY
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
tools=$1
work=build/latest/clang-cl
mkdir -p $work

cat >$work/flags.cmake <<'END'
set(CMAKE_CXX_COMPILER_ID Clang)
set(CMAKE_CXX_COMPILER_FRONTEND_VARIANT MSVC)
set(NESTBOX_WERROR ON)
include(cmake/flags.cmake)
string(JOIN " " words ${nestbox_flags})
message("${words}")
END
read -ra flags < <(cmake -P $work/flags.cmake 2>&1)

# The driver reads the flags as it does on Windows. Without Microsoft's headers, the compiler behind
# it has to take libc++ and aim at Linux.
stand_in=(--no-default-config -Xclang -triple=x86_64-linux-gnu -fno-ms-compatibility -fno-ms-extensions
  -fms-compatibility-version=0 -fgnuc-version=4.2.1 /D_GNU_SOURCE "/external:I$tools/include/c++/v1"
  -imsvc "$tools/include" -imsvc "$tools/x86_64-conda-linux-gnu/sysroot/usr/include")

# count_fused SOURCE FLAG... counts in LLVM's own code, where the fusing that the compiler chose is
# still apart from what the filters ask for by name, and allow for.
count_fused() {
  "$tools/bin/clang-cl" /c /O2 /std:c++20 /arch:AVX2 -maes -mpclmul /DNDEBUG /DHWY_COMPILE_ONLY_STATIC \
    /Iinclude /Isrc "${stand_in[@]}" "${@:2}" -Xclang -emit-llvm -Xclang -disable-llvm-passes \
    /Fo$work/core.ll -- "$1" || exit
  awk '/call.*@llvm\.fmuladd|fmul( [a-z]+)* (contract|fast) / { ++count } END { print count + 0 }' $work/core.ll
}

find src/{math,convex,bvh,model,query,world} -name '*.cpp' \
  -printf '#include "%p"\n#undef HWY_TARGET_INCLUDE\n' >$work/core.cpp
without=$(count_fused src/math/rotation.cpp)
with=$(count_fused $work/core.cpp /I. "${flags[@]}")
echo "clang-cl fuses $without times in one file without Nestbox's flags, and $with times in the core with them"
((without > 0 && with == 0))
