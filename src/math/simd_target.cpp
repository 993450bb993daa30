#include <hwy/targets.h>

#include <cstdint>
#include <nestbox/simd_target.hpp>

namespace nestbox {

const char* simd_target() {
  // Highway dispatches to the lowest bit that is both compiled and supported.
  const std::int64_t compiled = HWY_TARGETS;
  const std::int64_t usable = HWY_SUPPORTED_TARGETS & compiled;
  return hwy::TargetName(usable != 0 ? usable & -usable : HWY_STATIC_TARGET);
}

}  // namespace nestbox
