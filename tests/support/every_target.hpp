// Runs a test's body on each SIMD target. The test program must link hwy::hwy.
#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace support {

struct Target {
  const char* name;
  std::int64_t bits;  ///< Highway's, or 0 for whatever the library picks.
  int slowness = 1;

  /// This target's share of `cases`. It is the first of them, if the seed is the same.
  [[nodiscard]] int share_of(int cases) const { return std::max(1, cases / slowness); }
};

/// The targets that src/CMakeLists.txt compiles and this processor has, the best first.
inline std::vector<Target> simd_targets() {
#if HWY_ARCH_X86
  std::vector<Target> targets{{"AVX2", HWY_AVX2}, {"SSE4", HWY_SSE4, 2}};
  std::erase_if(targets, [](const Target& t) { return (hwy::SupportedTargets() & t.bits) == 0; });
  targets.push_back({"the fallback", HWY_EMU128 | HWY_SCALAR, 20});
  return targets;
#else
  return {{"the only target", 0}};
#endif
}

/// Calls `body(target)` with the library held to each target in turn.
template <class Body>
void on_every_target(const Body& body) {
  for (const Target& target : simd_targets()) {
    SCOPED_TRACE(target.name);
    hwy::SetSupportedTargetsForTest(target.bits);
    body(target);
    hwy::SetSupportedTargetsForTest(0);
  }
}

}  // namespace support
