#include "query/midphase/kernels.hpp"

#define HWY_TARGET_INCLUDE "query/midphase/find_within.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each SIMD target.

#include "query/midphase/search-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {
namespace {

bool search_within(const Pair& pair, const double& max_distance, Visit visit) {
  return Search<DistanceTest>(pair, {}, 0, max_distance, visit).run();
}

}  // namespace
}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nestbox::detail {

HWY_EXPORT(search_within);

bool search_near(const Pair& pair, const double& max_distance, Visit visit) {
  return HWY_DYNAMIC_DISPATCH(search_within)(pair, max_distance, visit);
}

}  // namespace nestbox::detail
#endif
