// One tree of a pair, and the tests of its children's tighter bounds against a child of the other.
#if defined(NESTBOX_BVH_TREE_SIDE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTBOX_BVH_TREE_SIDE_INL
#undef NESTBOX_BVH_TREE_SIDE_INL
#else
#define NESTBOX_BVH_TREE_SIDE_INL
#endif

#include "bvh/bvh.hpp"
#include "bvh/relative_frame-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {

/// A node or a leaf, as a lane of its parent, which has its bounds.
struct Child {
  const Node* parent;
  std::uint32_t index;  // Of the parent.
  int lane;

  [[nodiscard]] NodeRef ref() const { return parent->children[lane]; }
};

/// A bound for each node of a tree, or else one that rules out nothing, for all of them.
template <class Bounds>
class BoundsOrNone {
 public:
  BoundsOrNone(const std::vector<Bounds>& all, const Bounds& none)
      : first_(all.empty() ? &none : all.data()), mask_(all.empty() ? 0 : ~0U) {}
  const Bounds& operator[](std::uint32_t node) const { return first_[node & mask_]; }

 private:
  const Bounds* first_;
  std::uint32_t mask_;
};

/// One tree of a pair, and the frame that maps the other into it.
struct TreeSide {
  static constexpr Slabs no_slabs{};
  static constexpr Rods no_rods = [] {
    Rods rods{};
    rods.radius.fill(Rods::unbounded);
    return rods;
  }();

  const Node* nodes;
  const HeightField& field;
  BoundsOrNone<Slabs> slabs;
  BoundsOrNone<Rods> rods;
  const RelativeFrame& frame;
  // A normal in model space times `normal_scale` is one in the frame, `least_scale` times too long.
  float least_scale, greatest_scale;
  Vec3 normal_scale;

  template <class Leaf>
  TreeSide(const Bvh<Leaf>& tree, const RelativeFrame& own)
      : nodes(tree.nodes.data()),
        field(tree.field),
        slabs(tree.slabs, no_slabs),
        rods(tree.rods, no_rods),
        frame(own),
        least_scale(static_cast<float>(smallest(abs(Double3(own.scale))))),
        greatest_scale(static_cast<float>(largest(abs(Double3(own.scale))))) {
    const auto [x, y, z] = own.scale;
    if (!tree.slabs.empty() && least_scale > 0)
      normal_scale = {least_scale / x, least_scale / y, least_scale / z};
  }

  [[nodiscard]] SIMD_INLINE CenteredAabb8 box(const Child& child) const {
    return frame.boxes(child.parent->low().get(child.lane), child.parent->high().get(child.lane));
  }
};

/// Eight boxes in model space, each cut down to a slab.
struct SlabBox8 {
  Vec8 half_size, normal;
  Float8 middle, half;

  /// From the boxes' centers. The slab bounds the axis's component along its normal, and the box
  /// bounds the rest.
  [[nodiscard]] SIMD_INLINE Interval8 project(const Vec8& axis) const {
    const Float8 share = dot(axis, normal), of_box = dot(abs(axis), half_size);
    const Float8 spread = abs(share) * half + dot(abs(axis - normal * share), half_size);
    return {max(share * middle - spread, -of_box), min(share * middle + spread, of_box)};
  }
};

SIMD_OP Float8 low_bits_of(Float8 both) {
  const hn::RebindToUnsigned<Tag> words;
  NESTBOX_EACH_REGISTER(both.in[i] =
                            hn::BitCast(Tag(), hn::ShiftLeft<16>(hn::BitCast(words, both.in[i]))));
  return both;
}

SIMD_INLINE Vec8 normals_of(const Slabs& slabs) {
  return {slabs.x, low_bits_of(slabs.x), low_bits_of(slabs.half)};
}

template <class AxisTest>
SIMD_INLINE void test_slabs(AxisTest& sat, const Vec8& between, const TreeSide& current,
                            std::uint32_t node, const Node& children, const TreeSide& partner,
                            const Child& child) {
  const Slabs &own = current.slabs[node], &other = partner.slabs[child.index];
  const Node& parent = *child.parent;
  const int lane = child.lane;
  const SlabBox8 own_boxes{(Vec8(children.high()) - children.low()) * 0.5F, normals_of(own),
                           own.middle, own.half};
  const SlabBox8 other_box{(Vec8(parent.high().get(lane)) - parent.low().get(lane)) * 0.5F,
                           other.normal(lane), other.middle[lane], other.half[lane]};
  const auto of_other = [&](const Vec8& axis) {
    return other_box.project(
        times(RelativeFrame::apply_back(current.frame.rotation, axis), partner.frame.scale));
  };
  if constexpr (std::is_same_v<AxisTest, DistanceTest>) {
    // Between things that are far apart, the line through their centers is nearly the best axis.
    const Float8 low = own_boxes.project(times(between, current.frame.scale)).low;
    sat.along(between, dot(between, between) + low - of_other(between).high, infinity);
  } else {
    const Vec8 axis = times(own_boxes.normal, current.normal_scale);
    const Float8 middle = dot(between, axis) + own_boxes.middle * current.least_scale;
    const Float8 half = own_boxes.half * current.least_scale;
    const auto [low, high] = of_other(axis);
    sat.along(axis, middle - half - high, middle + half - low);
  }
}

/// The direction between the nearest points of two segments, which reach `u` and `v` either way
/// from centers that are `offset` apart.
SIMD_INLINE Vec8 between_segments(const Vec8& offset, const Vec8& u, const Vec8& v) {
  const Float8 uu = dot(u, u), uv = dot(u, v), vv = dot(v, v), on_u = dot(offset, u),
               on_v = dot(offset, v);
  const auto clamped = [](Float8 share) SIMD_LAMBDA { return min(max(share, -1), 1); };
  const Float8 guess = clamped((uv * on_v - vv * on_u) / max(uu * vv - uv * uv, tiny));
  const Float8 along_v = clamped((on_v + uv * guess) * (1 / max(vv, tiny)));
  const Float8 along_u = clamped((uv * along_v - on_u) * (1 / max(uu, tiny)));
  return offset + u * along_u - v * along_v;
}

/// Tests the axis between the rods' nearest points. Returns the lanes that are thicker than the
/// partner.
template <class AxisTest>
SIMD_INLINE Mask8 test_rods(AxisTest& sat, const Vec8& between, const TreeSide& current,
                            std::uint32_t node, const CenteredAabb8& own_boxes,
                            const TreeSide& partner, const Child& child,
                            const CenteredAabb8& other_box) {
  const Rods &own = current.rods[node], &other = partner.rods[child.index];
  const auto placed = [&](const Vectors& all) SIMD_LAMBDA {
    return RelativeFrame::apply(current.frame.rotation,
                                times(Vec8(all.get(child.lane)), partner.frame.scale));
  };
  const Vec8 own_center = times(own.center, current.frame.scale),
             own_span = times(own.span, current.frame.scale);
  const Vec8 other_center = placed(other.center), other_span = placed(other.span);
  // No coordinate is above 1, so this stands for any larger radius, and keeps the sums finite.
  constexpr float widest = 4;
  const Float8 own_radius = min(Float8(own.radius) * current.greatest_scale, widest);
  const Float8 other_radius = std::min(other.radius[child.lane] * partner.greatest_scale, widest);

  const Vec8 axis = between_segments(between + own_center - other_center, own_span, other_span);
  const Float8 size = length(axis) + shortest_axis;
  const auto project = [&](const Vec8& center, const Vec8& span, Float8 radius,
                           Float8 of_box) SIMD_LAMBDA {
    const Float8 middle = dot(center, axis), half = abs(dot(span, axis)) + radius * size;
    return Interval8{max(middle - half, -of_box), min(middle + half, of_box)};
  };
  const Interval8 of_own =
      project(own_center, own_span, own_radius, dot(abs(axis), own_boxes.half_size));
  const Interval8 of_other = project(
      other_center, other_span, other_radius,
      dot(abs(RelativeFrame::apply_back(current.frame.rotation, axis)), other_box.half_size));
  const Float8 apart = dot(between, axis);
  sat.along(axis, apart + of_own.low - of_other.high, apart + of_own.high - of_other.low);
  return min(own_radius, l1_norm(own_boxes.half_size)) >
         min(other_radius, l1_norm(other_box.half_size));
}

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
