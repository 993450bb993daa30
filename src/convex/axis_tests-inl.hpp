// Separating-axis tests for eight pairs at once. Each takes the pairs' projections on some axes,
// and keeps the lanes that no axis rules out. An inexact axis is safe: a gap along it is a gap.
//
// `along` takes one axis, on which the pair overlaps if the first shifts by between `low` and
// `high`. `across` takes three perpendicular unit axes.
#if defined(NESTBOX_CONVEX_AXIS_TESTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTBOX_CONVEX_AXIS_TESTS_INL
#undef NESTBOX_CONVEX_AXIS_TESTS_INL
#else
#define NESTBOX_CONVEX_AXIS_TESTS_INL
#endif

#include "math/lane_queue-inl.hpp"
#include "math/tolerances.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {

/// Lengths are scaled so that every coordinate is at most 1.
struct Culling {
  float reach;  // The radii, the margin and the padding.
  float limit;  // A distance or a time. It is not negative.
};

/// Added to a gap, so that overlaps too can be put in order: the deepest is the likeliest to hold
/// the answer.
inline constexpr float gap_bias = 4;

SIMD_INLINE Float8 inverse_length(const Vec8& axis) { return 1 / sqrt(max(dot(axis, axis), tiny)); }

/// Tests for overlap of cores, with no radius. It needs no square root.
class OverlapTest {
 public:
  static constexpr bool measures = false, moves = false;

  SIMD_INLINE OverlapTest(const Culling& culling, const Vec8& /*path*/) : reach_(culling.reach) {}

  SIMD_INLINE void along(const Vec8& axis, Float8 low, Float8 high) {
    add(max(low, -high), l1_norm(axis));
  }
  /// A gap along an axis that is at most `length` long.
  SIMD_INLINE void add(Float8 gap, Float8 length) {
    const Float8 pad = reach_ * length;
    least_gap_ = max(least_gap_, gap - pad);
    most_gap_ = max(most_gap_, gap + pad);
  }
  SIMD_INLINE void across(const Vec8& offset, const Vec8& half_sizes, const Vec8& /*path*/) {
    least_gap_ = max(least_gap_, largest(abs(offset) - half_sizes) - reach_);
  }

  [[nodiscard]] SIMD_INLINE Passed passed() const {
    return {least_gap_ <= 0, least_gap_ + gap_bias};
  }

  /// After all the axes of two parts that are at most `size` across. A cross product of edges is
  /// off by a few roundings of size^2, and so a gap along it by as many of size^3.
  SIMD_INLINE void allow_for_rough_axes(Float8 size) {
    most_gap_ = most_gap_ + (size * size * size * splat(culling_pad) + tiny);
  }
  [[nodiscard]] SIMD_INLINE LaneSet surely_overlapping() const { return lanes_of(most_gap_ < 0); }

 private:
  Float8 reach_, least_gap_ = -gap_bias, most_gap_ = -gap_bias;
};

/// Aabb the distance from below.
class DistanceTest {
 public:
  static constexpr bool measures = true, moves = false;

  SIMD_INLINE DistanceTest(const Culling& culling, const Vec8& /*path*/) : culling_(culling) {}

  SIMD_INLINE void along(const Vec8& axis, Float8 low, Float8 high) {
    gap_ = max(gap_, max(low, -high) * inverse_length(axis));
  }
  SIMD_INLINE void across(const Vec8& offset, const Vec8& half_sizes, const Vec8& /*path*/) {
    const Vec8 gaps = abs(offset) - half_sizes;
    gap_ = max(gap_, length(max(gaps, Vec3{})) + min(largest(gaps), 0));
  }

  [[nodiscard]] SIMD_INLINE Passed passed() const {
    return {gap_ <= culling_.limit + culling_.reach, gap_ + gap_bias};
  }

 private:
  Culling culling_;
  Float8 gap_ = -gap_bias;
};

/// Aabb the time of a touch from below, for a mover on a straight path.
class SweepTest {
 public:
  static constexpr bool measures = true, moves = true;

  SIMD_INLINE SweepTest(const Culling& culling, const Vec8& path)
      : path_(path), reach_(culling.reach), exit_(culling.limit) {}

  SIMD_INLINE void along(const Vec8& axis, Float8 low, Float8 high) {
    // The last term keeps the whole path within an axis too short to have a speed.
    const Float8 reach = reach_ * length(axis) + 4 * least_speed;
    slab(low - reach, high + reach, dot(path_, axis));
  }
  SIMD_INLINE void across(const Vec8& offset, const Vec8& half_sizes, const Vec8& path) {
    const Vec8 reach = half_sizes + Vec8{reach_, reach_, reach_}, low = offset - reach,
               high = offset + reach;
    slab(low.x, high.x, path.x), slab(low.y, high.y, path.y), slab(low.z, high.z, path.z);
  }

  [[nodiscard]] SIMD_INLINE Passed passed() const { return {enter_ <= exit_, enter_}; }

  [[nodiscard]] SIMD_INLINE const Vec8& path() const { return path_; }
  /// How far the mover surely gets.
  [[nodiscard]] SIMD_INLINE Vec8 travel() const { return path_ * min(enter_, 1); }

 private:
  SIMD_INLINE void slab(Float8 low, Float8 high, Float8 speed) {
    const Float8 inverse = inverse_of(speed);
    const Float8 first = low * inverse, second = high * inverse;
    enter_ = max(enter_, min(first, second));
    exit_ = min(exit_, max(first, second));
  }

  Vec8 path_;
  Float8 reach_, enter_ = 0, exit_;
};

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
