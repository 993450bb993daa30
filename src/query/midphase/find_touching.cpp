#include "query/midphase/kernels.hpp"

#define HWY_TARGET_INCLUDE "query/midphase/find_touching.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each SIMD target.

#include "query/midphase/search-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {
namespace {

bool search_touching(const Pair& pair, Visit visit) {
  const double unused_limit = 0;
  return Search<OverlapTest>(pair, {}, 0, unused_limit, visit).run();
}

}  // namespace
}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nestbox::detail {

HWY_EXPORT(search_touching);

bool search_overlaps(const Pair& pair, Visit visit) {
  return HWY_DYNAMIC_DISPATCH(search_touching)(pair, visit);
}

}  // namespace nestbox::detail
#endif
