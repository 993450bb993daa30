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

/// HeightField::write_block, but quick for a block that has no hole.
HWY_NOINLINE SIMD_FLATTEN inline void write_block(const HeightField& field, std::uint32_t index,
                                                  Node& node) {
  const HeightField::Block block = field.block(index);
  // A leaf's samples are those of two neighboring lanes, in three rows, loaded at two offsets.
  const auto range_of = [&](std::size_t row) SIMD_LAMBDA {
    const float* const first = block.heights + row * HeightField::stride;
    Float8 left, right;
    NESTBOX_EACH_REGISTER(left.in[i] = hn::LoadU(Tag(), first + i * lanes_per_register));
    NESTBOX_EACH_REGISTER(right.in[i] = hn::LoadU(Tag(), first + i * lanes_per_register + 1));
    return Interval8{min(left, right), max(left, right)};
  };
  const Interval8 a = range_of(0), b = range_of(1), c = range_of(2), d = range_of(3),
                  e = range_of(4);
  static constexpr Floats columns{{0, 0, 2, 2, 4, 4, 6, 6}}, rows{{0, 2, 0, 2, 0, 2, 0, 2}};
  const Mask8 is_first = Float8(rows) < 1;
  const Float8 lows[] = {min(a.low, b.low, c.low), min(c.low, d.low, e.low)};
  const Float8 highs[] = {max(a.high, b.high, c.high), max(c.high, d.high, e.high)};
  const Float8 low =
      min(select(is_first, lows[0], lows[1]), swap_pairs(select(is_first, lows[1], lows[0])));
  const Float8 high =
      max(select(is_first, highs[0], highs[1]), swap_pairs(select(is_first, highs[1], highs[0])));

  const Float8 x = Float8(columns) + static_cast<float>(block.column),
               z = Float8(rows) + static_cast<float>(block.row);
  node.sides = {Vectors{{stored(x), stored(low), stored(z)}},
                Vectors{{stored(x + 2), stored(high), stored(z + 2)}}};
  for (std::uint32_t lane = 0; lane < width; ++lane)
    node.children[lane] = NodeRef::leaf(block.first_leaf + lane);
  if (lanes_of(high >= HeightField::no_height)) field.write_block(index, node);
}

/// Bvh::node, for a walk. Only a tree of triangles can have blocks.
template <class Leaf>
SIMD_INLINE const Node& node_at(const Node* nodes, const HeightField& field, NodeRef ref,
                                Node& scratch) {
  if (!std::is_same_v<Leaf, TriangleLeaf> || !field.is_block(ref.index())) [[likely]]
    return nodes[ref.index()];
  write_block(field, ref.index(), scratch);
  return scratch;
}

SIMD_INLINE Triangle8 cores_of(const TriangleLeaf& leaf, const Vec8& scale) {
  // GCC would copy a named base through memory, in halves, which stalls the next load.
  return {{times(leaf.base, scale), swap_pairs(times(leaf.base, scale)), times(leaf.apex, scale)}};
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
