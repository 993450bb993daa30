// A separating-axis test for eight pairs that move and rotate. Along each axis it bounds how fast
// the gap can close, as convex/motion_bound does, so that spin about the axis costs nothing.
#if defined(NESTBOX_QUERY_MIDPHASE_TURNING_AXES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTBOX_QUERY_MIDPHASE_TURNING_AXES_INL
#undef NESTBOX_QUERY_MIDPHASE_TURNING_AXES_INL
#else
#define NESTBOX_QUERY_MIDPHASE_TURNING_AXES_INL
#endif

#include "bvh/relative_frame-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {

/// The motion of two shapes, in the frame of one.
struct FrameMotion {
  Vec3 other_pivot, path, other_spin, own_spin;
  float speed, other_rate, own_rate;  // The lengths of the last three.
};

struct TurningCulling : Culling {
  const RelativeFrame* frame_b;
  FrameMotion in_a, in_b;
};

/// Bounds the time of a touch from below. `focus` must come before any axis.
class TurningTest {
 public:
  static constexpr bool measures = true, moves = true;

  /// `culling` must be a TurningCulling.
  SIMD_INLINE TurningTest(const Culling& culling, const Vec8& /*path*/)
      : culling_(static_cast<const TurningCulling&>(culling)), exit_(culling.limit) {}

  /// Takes boxes around the two that are tested, along the axes of `frame`. The smaller of each
  /// pair is followed, and the axes turn with the larger.
  SIMD_INLINE void focus(const RelativeFrame& frame, const CenteredAabb8& other,
                         const CenteredAabb8& own) {
    motion_ = &frame == culling_.frame_b ? &culling_.in_b : &culling_.in_a;
    const FrameMotion& motion = *motion_;
    const Mask8 follows_other = l1_norm(other.half_size) < l1_norm(own.half_size);
    const Vec8 center = select(follows_other, other.center, own.center);
    const Vec8 arm = center - motion.other_pivot;
    half_size_ = select(follows_other, other.half_size, own.half_size);
    velocity_ = motion.path + cross(motion.other_spin, arm) - cross(motion.own_spin, center);

    const Float8 other_arm = length(abs(arm) + half_size_),
                 own_arm = length(abs(center) + half_size_);
    const Float8 mover_rate = select(follows_other, motion.other_rate, motion.own_rate);
    const Float8 base_rate = select(follows_other, motion.own_rate, motion.other_rate);
    const Float8 swing = mover_rate * select(follows_other, other_arm, own_arm);
    const Float8 speed = swing + motion.speed, time = culling_.limit;
    const Float8 apart = select(follows_other, own_arm, other_arm) + speed * time;
    const Float8 per_base_tilt = base_rate * apart + 2 * speed + mover_rate * swing * time;
    // Up to `time`, the term in t^2 is below its chord.
    per_other_tilt_ = select(follows_other, swing, per_base_tilt) * (0.5F * time);
    per_own_tilt_ = select(follows_other, per_base_tilt, swing) * (0.5F * time);
  }

  SIMD_INLINE void along(const Vec8& axis, Float8 low, Float8 high) {
    // The last term keeps the whole path within an axis too short to have a speed.
    along(axis, low, high, culling_.reach * length(axis) + 4 * least_speed);
  }
  SIMD_INLINE void along_unit(const Vec8& axis, Float8 offset, Float8 half) {
    along(axis, offset - half, offset + half, culling_.reach);
  }
  SIMD_INLINE void across(const Vec8& offset, const Vec8& half_sizes) {
    along_unit(Vec3{1, 0, 0}, offset.x, half_sizes.x);
    along_unit(Vec3{0, 1, 0}, offset.y, half_sizes.y);
    along_unit(Vec3{0, 0, 1}, offset.z, half_sizes.z);
  }

  [[nodiscard]] SIMD_INLINE Passed passed() const { return {enter_ <= exit_, enter_}; }
  /// About how far the mover surely gets.
  [[nodiscard]] SIMD_INLINE Vec8 travel() const { return velocity_ * min(enter_, 1); }

 private:
  SIMD_INLINE void along(const Vec8& axis, Float8 low, Float8 high, Float8 reach) {
    // How fast each spin tilts the axis. Their difference spreads the speeds over the box.
    Vec8 tilt = Vec3{};
    Float8 spread = 0;
    if (motion_->other_rate != 0) {
      tilt = cross(axis, motion_->other_spin);
      spread = l1_norm(tilt) * per_other_tilt_;
    }
    if (motion_->own_rate != 0) {
      const Vec8 own_tilt = cross(axis, motion_->own_spin);
      tilt = tilt - own_tilt;
      spread = spread + l1_norm(own_tilt) * per_own_tilt_;
    }
    spread = spread + dot(abs(tilt), half_size_);
    const Float8 speed = dot(axis, velocity_);
    require(speed + spread, low - reach);
    require(spread - speed, -high - reach);
  }

  /// Keeps the times t at which speed * t >= distance.
  SIMD_INLINE void require(Float8 speed, Float8 distance) {
    const Float8 inverse = inverse_of(speed), time = distance * inverse;
    enter_ = max(enter_, select(inverse > 0, time, 0));
    exit_ = min(exit_, select(inverse > 0, 1, time));
  }

  const TurningCulling& culling_;
  const FrameMotion* motion_ = nullptr;
  Vec8 velocity_, half_size_;  // Of the box that is followed. The velocity is the other shape's.
  Float8 per_other_tilt_, per_own_tilt_;
  Float8 enter_ = 0, exit_;
};

/// How fast a gap closes depends on where the boxes are, which the other tests need not know.
template <>
SIMD_INLINE Vec8 RelativeFrame::test_boxes(TurningTest& sat, const CenteredAabb8& other,
                                           const CenteredAabb8& own) const {
  const CenteredAabb8 placed{place(other.center), apply(abs_rotation, other.half_size)};
  const Vec8 between = own.center - placed.center;
  sat.focus(*this, placed, own);
  sat.across(between, own.half_size + placed.half_size);
  if (!lanes_of(sat.passed().lanes)) return between;
  const Vec8 turned = apply_back(rotation, between);
  const Vec8 half = other.half_size + apply_back(abs_rotation, own.half_size);
  sat.along_unit(rotation[0], turned.x, half.x);
  sat.along_unit(rotation[1], turned.y, half.y);
  sat.along_unit(rotation[2], turned.z, half.z);
  return between;
}

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
