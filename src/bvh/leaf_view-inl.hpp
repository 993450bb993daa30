// What a walk shows of a leaf, whatever its layout.
#if defined(NESTBOX_BVH_LEAF_VIEW_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTBOX_BVH_LEAF_VIEW_INL
#undef NESTBOX_BVH_LEAF_VIEW_INL
#else
#define NESTBOX_BVH_LEAF_VIEW_INL
#endif

#include "bvh/bvh.hpp"
#include "convex/cores-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {

/// Each lane takes its neighbor's value: 0 and 1 change places, 2 and 3, and so on.
SIMD_OP Float8 swap_pairs(Float8 a) {
  Float8 swapped;
#if HWY_TARGET == HWY_SCALAR
  NESTBOX_EACH_REGISTER(swapped.in[i] = a.in[i ^ 1]);
#else
  NESTBOX_EACH_REGISTER(swapped.in[i] = hn::Reverse2(Tag(), a.in[i]));
#endif
  return swapped;
}

SIMD_INLINE Vec8 swap_pairs(const Vec8& v) {
  return {swap_pairs(v.x), swap_pairs(v.y), swap_pairs(v.z)};
}

SIMD_OP Mask8 spare_mask(const LeafParts& parts) {
  const hn::RebindToSigned<Tag> ints;
  const auto* bits = reinterpret_cast<const std::int32_t*>(parts.data());
  Mask8 mask;
  NESTBOX_EACH_REGISTER(mask.in[i] = hn::RebindMask(
                            Tag(), hn::Load(ints, bits + i * lanes_per_register) < hn::Zero(ints)));
  return mask;
}

SIMD_INLINE LaneSet used_lanes(const LeafParts& parts) {
  return LaneSet::first(width) - lanes_of(spare_mask(parts));
}

SIMD_OP LaneTags used_tags(const LeafParts& parts) {
  const hn::RebindToUnsigned<Tag> words;
  const Mask8 spare = spare_mask(parts);
  LaneTags tags;
  NESTBOX_EACH_REGISTER(hn::Store(hn::Iota(words, i * lanes_per_register) |
                                      hn::BitCast(words, hn::VecFromMask(Tag(), spare.in[i])),
                                  words, &tags[i * lanes_per_register]));
  return tags;
}

SIMD_INLINE Triangle8 cores_of(const TriangleLeaf& leaf, const Vec8& scale) {
  const Vec8 base = times(leaf.base, scale);
  return {{base, swap_pairs(base), times(leaf.apex, scale)}};
}

SIMD_INLINE Box8 cores_of(const BoxLeaf& leaf, const Vec8& scale) {
  const auto span = [&](int i) { return times(leaf.axes[i], scale) * leaf.half_size[i]; };
  return {times(leaf.center, scale), {span(0), span(1), span(2)}};
}

/// Up to eight parts, in any of the lanes. The others repeat one that is in use, though a triangle
/// may be wound the other way there.
template <class Leaf>
class LeafView {
 public:
  SIMD_INLINE LeafView(const Leaf& leaf, NodeRef ref) : leaf_(leaf), ref_(ref) {}

  /// A Triangle8 or a Box8, in model space times `scale`. A triangle is wound as the caller's is,
  /// but may start at any of its corners.
  [[nodiscard]] SIMD_INLINE auto cores(const Vec8& scale) const { return cores_of(leaf_, scale); }
  [[nodiscard]] SIMD_INLINE LaneSet lanes() const { return used_lanes(leaf_.parts); }
  [[nodiscard]] SIMD_INLINE LaneTags tags() const { return used_tags(leaf_.parts); }
  [[nodiscard]] SIMD_INLINE PartSlot slot(int lane) const { return slot_of(ref_, lane); }

 private:
  const Leaf& leaf_;
  NodeRef ref_;
};
using TriangleLeafView = LeafView<TriangleLeaf>;

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
