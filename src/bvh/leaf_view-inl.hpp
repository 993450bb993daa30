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

SIMD_INLINE Triangle8 cores_of(const TriangleLeaf& leaf, const Vec8& scale) {
  const auto corner = [&](int i) { return times(leaf.corners[i], scale); };
  return {{corner(0), corner(1), corner(2)}};
}

SIMD_INLINE Box8 cores_of(const BoxLeaf& leaf, const Vec8& scale) {
  const auto span = [&](int i) { return times(leaf.axes[i], scale) * leaf.half_size[i]; };
  return {times(leaf.center, scale), {span(0), span(1), span(2)}};
}

/// Up to eight parts. The lanes that are not in use repeat one that is.
template <class Leaf>
class LeafView {
 public:
  SIMD_INLINE LeafView(const Bvh<Leaf>& bvh, NodeRef ref)
      : leaf_(bvh.leaves[ref.index()]), ref_(ref) {}

  /// A Triangle8 or a Box8, in model space times `scale`.
  [[nodiscard]] SIMD_INLINE auto cores(const Vec8& scale) const { return cores_of(leaf_, scale); }
  [[nodiscard]] SIMD_INLINE LaneSet lanes() const { return ref_.lanes(); }
  [[nodiscard]] SIMD_INLINE const LaneTags& tags() const { return tags_of(ref_); }
  [[nodiscard]] SIMD_INLINE PartSlot slot(int lane) const { return slot_of(ref_, lane); }

 private:
  const Leaf& leaf_;
  NodeRef ref_;
};
using TriangleLeafView = LeafView<TriangleLeaf>;

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
