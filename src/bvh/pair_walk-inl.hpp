// The simultaneous descent of two trees, which opens the larger box first.
#if defined(NESTBOX_BVH_PAIR_WALK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTBOX_BVH_PAIR_WALK_INL
#undef NESTBOX_BVH_PAIR_WALK_INL
#else
#define NESTBOX_BVH_PAIR_WALK_INL
#endif

#include "bvh/leaf_view-inl.hpp"
#include "bvh/relative_frame-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {

/// A node or a leaf, as a lane of its parent, which has its box.
struct Child {
  std::uint32_t parent;
  int lane;
};

/// One tree of a pair, and the frame that maps the other into it.
struct TreeSide {
  const Node* nodes;
  const Slabs* slabs;  // Null for a box model.
  const RelativeFrame& frame;
  Child root;
  // A normal in model space times `normal_scale` is one in the frame, `least_scale` times too long.
  float least_scale;
  Vec3 normal_scale;

  template <class Leaf>
  TreeSide(const Bvh<Leaf>& tree, const RelativeFrame& own)
      : nodes(tree.nodes.data()),
        slabs(tree.slabs.empty() ? nullptr : tree.slabs.data()),
        frame(own),
        root{static_cast<std::uint32_t>(tree.nodes.size() - 1), 0},
        least_scale(static_cast<float>(smallest(abs(Double3(own.scale))))) {
    const auto [x, y, z] = own.scale;
    if (slabs != nullptr && least_scale > 0)
      normal_scale = {least_scale / x, least_scale / y, least_scale / z};
  }

  [[nodiscard]] NodeRef ref(Child child) const { return nodes[child.parent].children[child.lane]; }
  [[nodiscard]] SIMD_INLINE CenteredAabb8 box(Child child) const {
    const Node& parent = nodes[child.parent];
    return frame.boxes(parent.low().get(child.lane), parent.high().get(child.lane));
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
                            std::uint32_t node, const TreeSide& partner, Child child) {
  const Slabs &own = current.slabs[node], &other = partner.slabs[child.parent];
  const Node &children = current.nodes[node], &parent = partner.nodes[child.parent];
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

/// A leaf, and its box in its own model's frame.
template <class Leaf>
struct BoundedLeaf : LeafView<Leaf> {
  CenteredAabb8 box;
};

/// Calls `visit(leaf_a, leaf_b)` for the pairs of leaves that pass the test, nearest first. A visit
/// may lower `culling.limit`, along with `bound`, which is that limit as a distance of the test's.
template <class AxisTest, class LeafA, class LeafB, class VisitLeaves>
SIMD_INLINE bool walk_together(const Bvh<LeafA>& a, const RelativeFrame& from_a,
                               const Bvh<LeafB>& b, const RelativeFrame& from_b,
                               const Culling& culling, const float& bound,
                               const VisitLeaves& visit) {
  const TreeSide sides[] = {{a, from_a}, {b, from_b}};
  const auto visit_leaves = [&](Child of_a, Child of_b) SIMD_LAMBDA {
    return visit(BoundedLeaf<LeafA>{{a, sides[0].ref(of_a)}, sides[0].box(of_a)},
                 BoundedLeaf<LeafB>{{b, sides[1].ref(of_b)}, sides[1].box(of_b)});
  };

  // The children of a node that are still to be tested against `partner`, of the other tree.
  struct Frame {
    LaneQueue queue;
    unsigned larger;  // The lanes that are larger than the partner. A LaneSet would be zeroed.
    std::uint32_t node;
    Child partner;
    int side;
  };
  Frame stack[2 * max_depth];
  std::size_t depth = 0;

  // `current` is the child that was taken last, from the tree `side`.
  int side = 0;
  Child current = sides[0].root, partner = sides[1].root;
  const auto take_nearest = [&](LaneQueue queue, LaneSet larger, std::uint32_t node) {
    current = {node, lane_of(queue.pop())};
    Frame& frame = stack[depth];
    frame.queue = queue, frame.larger = larger.bits, frame.node = node, frame.partner = partner,
    frame.side = side;
    depth += queue.has_any(bound);
    return larger.has(current.lane);
  };

  for (bool current_is_larger = true;;) {
    const NodeRef refs[] = {sides[side].ref(current), sides[1 - side].ref(partner)};
    if (!(refs[0].is_leaf() && refs[1].is_leaf())) {
      const int swap = int{refs[0].is_leaf()} | (int{!refs[1].is_leaf()} & int{!current_is_larger});
      partner = swap != 0 ? current : partner, side ^= swap;
      const NodeRef ref = refs[swap];
      const TreeSide &own = sides[side], &other = sides[1 - side];
      const Node& node = own.nodes[ref.index()];
      const CenteredAabb8 children = own.frame.boxes(node.low(), node.high()),
                          box = other.box(partner);
      AxisTest sat(culling, own.frame.own_path);
      const Vec8 between = own.frame.test_boxes(sat, box, children);
      if constexpr (std::is_same_v<LeafA, TriangleLeaf>)
        test_slabs(sat, between, own, ref.index(), other, partner);
      const Passed passed = sat.passed();
      if (lanes_of(passed.lanes) & ref.lanes()) {
        const Mask8 larger = l1_norm(children.half_size) > l1_norm(box.half_size);
        current_is_larger = take_nearest({passed, tags_of(ref)}, lanes_of(larger), ref.index());
        continue;
      }
    } else if (visit_leaves(side == 0 ? current : partner, side == 0 ? partner : current)) {
      return true;
    }
    do {
      if (depth == 0) return false;
    } while (!stack[--depth].queue.has_any(bound));
    const Frame& frame = stack[depth];
    side = frame.side, partner = frame.partner;
    current_is_larger = take_nearest(frame.queue, {frame.larger}, frame.node);
  }
}

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
