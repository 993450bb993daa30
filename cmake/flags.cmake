# Sets nestbox_flags, the options with which each compiler builds Nestbox's own targets.

# A parent project's -ffast-math would undo the checks for NaN. A fused multiply-add rounds
# differently, and only some processors have one.
set(nestbox_arithmetic_flags -fno-fast-math -ffp-contract=off -fno-math-errno)
set(warnings -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -Wno-psabi)
if(NESTBOX_WERROR)
  list(APPEND warnings -Werror)
endif()
set(windows /utf-8 /bigobj /D_CRT_SECURE_NO_WARNINGS)

if(CMAKE_CXX_COMPILER_ID MATCHES "Clang" AND CMAKE_CXX_COMPILER_FRONTEND_VARIANT STREQUAL "MSVC")
  # clang-cl ignores these without the prefix, and takes -Wall for -Weverything.
  list(TRANSFORM nestbox_arithmetic_flags PREPEND /clang:)
  set(nestbox_flags ${windows} /W4 ${warnings})
elseif(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  set(nestbox_flags -Wall ${warnings})
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "MSVC")
  # From Visual Studio 2022 on, this does not fuse. C5030 is the warning for gnu:: attributes.
  set(nestbox_arithmetic_flags /fp:precise)
  set(nestbox_flags ${windows} /Zc:preprocessor /wd5030)
else()
  message(WARNING "Nestbox does not know this compiler. Keep it from fusing multiplies and adds.")
  set(nestbox_arithmetic_flags "")
  set(nestbox_flags "")
endif()
list(PREPEND nestbox_flags ${nestbox_arithmetic_flags})

if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC spills AVX registers as if the stack were aligned to 32 bytes, which on Windows it is not.
  list(APPEND nestbox_flags -Wa,-muse-unaligned-vector-move)
endif()
