# The SIMD targets that are wanted. Each release of Highway adds more, which no test has run.
include(CheckCXXSourceCompiles)

# nestbox_only_targets(<variable> <bits>) makes the definition that switches all others off.
function(nestbox_only_targets variable bits)
  set(${variable} "HWY_DISABLED_TARGETS=(~(${bits}|HWY_EMU128|HWY_SCALAR))" PARENT_SCOPE)
endfunction()

# The compiler knows, where the host's name for its processor does not.
check_cxx_source_compiles(
  "#if !defined(__x86_64__) && !defined(__i386__) && !defined(_M_X64) && !defined(_M_IX86)
   #error
   #endif
   int main() {}"
  NESTBOX_FOR_X86)

if(NESTBOX_FOR_X86)
  # Eight lanes gain little from AVX-512.
  nestbox_only_targets(nestbox_simd_definitions "HWY_AVX2|HWY_SSE4")
else()
  # Bit 29 is NEON without AES, which a Raspberry Pi 4 lacks. Highway 1.0.3 has no name for it, and
  # asks GCC for AES unless told that it cannot detect the processor. SVE's vectors cannot be
  # members of a struct. Any other processor gets the fallback.
  nestbox_only_targets(nestbox_simd_definitions "HWY_NEON|(1LL<<29)|HWY_WASM")
  list(APPEND nestbox_simd_definitions HWY_COMPILE_ONLY_STATIC TOOLCHAIN_MISS_SYS_AUXV_H)
endif()

if(NESTBOX_FOR_X86 AND NOT CMAKE_CXX_FLAGS MATCHES "HWY_COMPILE_ONLY_STATIC")
  set(nestbox_dispatches ON)
else()
  set(nestbox_dispatches OFF)
endif()
