// Eight lanes, handed out nearest first without a branch or a sort.
#if defined(NESTBOX_QUERY_LANE_QUEUE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTBOX_QUERY_LANE_QUEUE_INL
#undef NESTBOX_QUERY_LANE_QUEUE_INL
#else
#define NESTBOX_QUERY_LANE_QUEUE_INL
#endif

#include "math/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {

/// The lanes that passed a test, and how near each is: in time or distance, but never negative.
struct Passed {
  Mask8 lanes;
  Float8 nearness;
};

/// A float that is not negative orders as its bits do. With the lane's number in the last three
/// bits, the least of the eight keys names the nearest lane.
class LaneQueue {
 public:
  LaneQueue() = default;
  SIMD_INLINE LaneQueue(const Passed& passed, const LaneTags& tags) {
    NESTBOX_EACH_REGISTER(keys_[i] = keys_for(passed.lanes.in[i], passed.nearness.in[i],
                                              &tags[i * lanes_per_register]));
  }

  /// Whether any lane is left that is no farther than `limit`.
  [[nodiscard]] SIMD_INLINE bool has_any(float limit) const {
    const Keys bound = hn::Or(hn::BitCast(KeyTag(), hn::Set(Tag(), limit)), all(7));
    return !hn::AllTrue(KeyTag(), hn::Gt(least_per_register(), bound));
  }

  SIMD_INLINE int pop() {
    const Keys least = hn::MinOfLanes(KeyTag(), least_per_register());
    NESTBOX_EACH_REGISTER(
        keys_[i] = hn::Or(keys_[i], hn::IfThenElseZero(hn::Eq(keys_[i], least), all(no_lane))));
    return static_cast<int>(hn::GetLane(least) & 7);
  }

 private:
  using KeyTag = hn::RebindToSigned<Tag>;
  using Keys = hn::Vec<KeyTag>;
  static SIMD_INLINE Keys all(std::int32_t bits) { return hn::Set(KeyTag(), bits); }

  static SIMD_INLINE Keys keys_for(hn::Mask<Tag> passed, hn::Vec<Tag> nearness,
                                   const std::int32_t* tags) {
    const Keys rounded = hn::And(hn::BitCast(KeyTag(), nearness), all(no_lane - 7));
    const Keys failed =
        hn::AndNot(hn::BitCast(KeyTag(), hn::VecFromMask(Tag(), passed)), all(no_lane));
    return hn::Or(hn::Or(rounded, hn::Load(KeyTag(), tags)), failed);
  }

  [[nodiscard]] SIMD_INLINE Keys least_per_register() const {
    Keys least = keys_[0];
    NESTBOX_EACH_REGISTER(least = i == 0 ? least : hn::Min(least, keys_[i]));
    return least;
  }

  Keys keys_[registers];
};

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
