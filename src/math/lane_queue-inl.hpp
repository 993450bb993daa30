// Eight lanes, handed out nearest first without a branch or a sort.
#if defined(NESTBOX_MATH_LANE_QUEUE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTBOX_MATH_LANE_QUEUE_INL
#undef NESTBOX_MATH_LANE_QUEUE_INL
#else
#define NESTBOX_MATH_LANE_QUEUE_INL
#endif

#include "math/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {

/// The lanes that passed a test, each with a distance or a time, which is never negative.
struct Passed {
  Mask8 lanes;
  Float8 distance;
};

/// A lane's distance, with its number in the last three bits. A float that is not negative orders
/// as its bits do, so the least key names the nearest lane. A lane that is out has all bits set.
using LaneKey = std::uint32_t;

SIMD_INLINE int lane_of(LaneKey key) { return static_cast<int>(key & 7); }
SIMD_INLINE float distance_of(LaneKey key) { return std::bit_cast<float>(key & ~7U); }
SIMD_INLINE LaneKey last_key_within(float limit) {
  return std::bit_cast<LaneKey>(std::abs(limit)) | 7;
}

class LaneQueue {
 public:
  LaneQueue() = default;
  SIMD_INLINE LaneQueue(const Passed& passed, const LaneTags& tags) {
    NESTBOX_EACH_REGISTER(keys_[i] = keys_for(passed.lanes.in[i], passed.distance.in[i],
                                              &tags[i * lanes_per_register]));
  }

  [[nodiscard]] SIMD_INLINE bool has_any() const {
    return negative_lanes(as_floats()) != LaneSet::first(width);
  }
  /// Compares as integers: as a float, a lane that is out is NaN, which could trap.
  [[nodiscard]] SIMD_INLINE bool has_any(float limit) const {
    Keys least = keys_[0];
    NESTBOX_EACH_REGISTER(least = i == 0 ? least : hn::Min(least, keys_[i]));
    const Keys clamped = hn::Min(least, hn::Set(KeyTag(), last_key_within(limit)));
    return !hn::AllFalse(KeyTag(), clamped == least);
  }

  /// `no_lane` if none is left.
  SIMD_INLINE LaneKey pop() {
    Keys least = keys_[0];
    NESTBOX_EACH_REGISTER(least = i == 0 ? least : hn::Min(least, keys_[i]));
    least = hn::MinOfLanes(KeyTag(), least);
    NESTBOX_EACH_REGISTER(keys_[i] = keys_[i] | hn::VecFromMask(KeyTag(), keys_[i] == least));
    return hn::GetLane(least);
  }

 private:
  using KeyTag = hn::RebindToUnsigned<Tag>;
  using Keys = hn::Vec<KeyTag>;

  static SIMD_INLINE Keys keys_for(hn::Mask<Tag> passed, hn::Vec<Tag> distance,
                                   const std::uint32_t* tags) {
    const Keys rounded = hn::BitCast(KeyTag(), distance) & hn::Set(KeyTag(), 0x7ffffff8);
    const Keys failed = hn::BitCast(KeyTag(), hn::VecFromMask(Tag(), hn::Not(passed)));
    return (rounded | hn::Load(KeyTag(), tags)) | failed;
  }

  [[nodiscard]] SIMD_INLINE Float8 as_floats() const {
    Float8 keys;
    NESTBOX_EACH_REGISTER(keys.in[i] = hn::BitCast(Tag(), keys_[i]));
    return keys;
  }

  Keys keys_[registers];
};

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
