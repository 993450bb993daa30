// Ways out of SIMD lanes, for the refits.
#if defined(NESTBOX_BVH_REFIT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTBOX_BVH_REFIT_INL
#undef NESTBOX_BVH_REFIT_INL
#else
#define NESTBOX_BVH_REFIT_INL
#endif

#include "bvh/refit.hpp"
#include "math/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {

SIMD_INLINE void store_vectors(const Vec8& v, Vectors& to) {
  to[0] = stored(v.x), to[1] = stored(v.y), to[2] = stored(v.z);
}

/// Combines the eight lanes of x, y, z and w each into one, in the same order on every target.
template <class Combine>
SIMD_INLINE Float4 folded(const Vec8& v, Float8 w, const Combine& combine) {
  const auto halves = [&](Float8 row) SIMD_LAMBDA {
    const Floats values = stored(row);
    return combine(load4(values.data()), load4(&values[4]));
  };
  Float4 a = halves(v.x), b = halves(v.y), c = halves(v.z), d = halves(w);
  transpose(a, b, c, d);
  return combine(combine(a, b), combine(c, d));
}

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
