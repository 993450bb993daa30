#include "query/midphase/kernels.hpp"

#define HWY_TARGET_INCLUDE "query/midphase/find_swept.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each SIMD target.

#include "query/midphase/search-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {
namespace {

bool search_swept(const Pair& pair, const Double3& path, double margin, const double& max_t,
                  Visit visit) {
  return Search<SweepTest>(pair, path, margin, max_t, visit).run();
}

}  // namespace
}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nestbox::detail {

HWY_EXPORT(search_swept);

bool search_along(const Pair& pair, const Double3& path, double margin, const double& max_t,
                  Visit visit) {
  return HWY_DYNAMIC_DISPATCH(search_swept)(pair, path, margin, max_t, visit);
}

}  // namespace nestbox::detail
#endif
