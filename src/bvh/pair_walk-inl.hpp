// The simultaneous descent of two trees, which opens the larger box first.
#if defined(NESTBOX_BVH_PAIR_WALK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTBOX_BVH_PAIR_WALK_INL
#undef NESTBOX_BVH_PAIR_WALK_INL
#else
#define NESTBOX_BVH_PAIR_WALK_INL
#endif

#include "bvh/leaf_view-inl.hpp"
#include "bvh/tree_side-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {

/// A leaf, and its box in its own model's frame.
template <class Leaf>
struct BoundedLeaf : LeafView<Leaf> {
  CenteredAabb8 box;
  const TreeSide& side;
  const Child& child;

  /// Tests triangles, in the leaf's own model's frame, against its slab.
  template <class AxisTest>
  SIMD_INLINE void test_slab(AxisTest& sat, const Triangle8& triangles) const {
    const Slabs& slabs = side.slabs[child.index];
    const Vec8 axis = times(Vec8(slabs.normal(child.lane)), side.normal_scale);
    const Float8 middle = dot(box.center, axis) + slabs.middle[child.lane] * side.least_scale;
    const Float8 half = slabs.half[child.lane] * side.least_scale;
    const auto& [a, b, c] = triangles.corners;
    const Float8 at_a = dot(a, axis), at_b = dot(b, axis), at_c = dot(c, axis);
    sat.along(axis, middle - half - max(at_a, at_b, at_c), middle + half - min(at_a, at_b, at_c));
  }
  template <class AxisTest>
  SIMD_INLINE void test_slab(AxisTest& /*sat*/, const Box8& /*boxes*/) const {}
};

/// Calls `visit(leaf_a, leaf_b)` for the pairs of leaves that pass the test, nearest first. A visit
/// may lower `culling.limit`, along with `bound`, which is that limit as a distance of the test's.
template <class AxisTest, class LeafA, class LeafB, class VisitLeaves>
SIMD_INLINE bool walk_together(const Bvh<LeafA>& a, const RelativeFrame& from_a,
                               const Bvh<LeafB>& b, const RelativeFrame& from_b,
                               const Culling& culling, const float& bound,
                               const VisitLeaves& visit) {
  const TreeSide sides[] = {{a, from_a}, {b, from_b}};
  constexpr bool of_meshes = std::is_same_v<LeafA, TriangleLeaf>;
  const bool has_rods = !a.rods.empty() || !b.rods.empty();
  Node scratch_nodes[2];
  LeafA scratch_a;
  LeafB scratch_b;
  const auto visit_leaves = [&](const Child& of_a, const Child& of_b) SIMD_LAMBDA {
    return visit(
        BoundedLeaf<LeafA>{
            {a.leaf(of_a.ref(), scratch_a), of_a.ref()}, sides[0].box(of_a), sides[0], of_a},
        BoundedLeaf<LeafB>{
            {b.leaf(of_b.ref(), scratch_b), of_b.ref()}, sides[1].box(of_b), sides[1], of_b});
  };

  // The children of a node that are still to be tested against `partner`, of the other tree.
  struct Frame {
    LaneQueue queue;
    const Node* node;
    Child partner;
    unsigned larger;  // The lanes that are larger than the partner. A LaneSet would be zeroed.
    std::uint32_t index;
    int side;
  };
  Frame stack[2 * max_depth];
  std::size_t depth = 0;

  // `current` is the child that was taken last, from the tree `side`.
  int side = 0;
  const auto root_of = [](const auto& tree) {
    return Child{&tree.nodes.back(), static_cast<std::uint32_t>(tree.nodes.size() - 1), 0};
  };
  Child current = root_of(a), partner = root_of(b);
  const auto take_nearest = [&](LaneQueue queue, LaneSet larger, const Node* node,
                                std::uint32_t index) {
    current = {node, index, lane_of(queue.pop())};
    Frame& frame = stack[depth];
    frame.queue = queue, frame.larger = larger.bits, frame.node = node, frame.index = index,
    frame.partner = partner, frame.side = side;
    depth += queue.has_any(bound);
    return larger.has(current.lane);
  };

  for (bool current_is_larger = true;;) {
    const NodeRef refs[] = {current.ref(), partner.ref()};
    if (!(refs[0].is_leaf() && refs[1].is_leaf())) {
      const int swap = int{refs[0].is_leaf()} | (int{!refs[1].is_leaf()} & int{!current_is_larger});
      partner = swap != 0 ? current : partner, side ^= swap;
      const NodeRef ref = refs[swap];
      const TreeSide &own = sides[side], &other = sides[1 - side];
      const Node& node = node_at<LeafB>(own.nodes, own.field, ref, scratch_nodes[side]);
      const CenteredAabb8 children = own.frame.boxes(node.low(), node.high()),
                          box = other.box(partner);
      AxisTest sat(culling, own.frame.own_path);
      const Vec8 between = own.frame.test_boxes(sat, box, children);
      Mask8 larger = l1_norm(children.half_size) > l1_norm(box.half_size);
      if constexpr (of_meshes) {
        if (has_rods) [[unlikely]] {
          larger = test_rods(sat, between, own, ref.index(), children, other, partner, box);
        }
        test_slabs(sat, between, own, ref.index(), node, other, partner);
      }
      const Passed passed = sat.passed();
      if (lanes_of(passed.lanes) & ref.lanes()) {
        current_is_larger =
            take_nearest({passed, tags_of(ref)}, lanes_of(larger), &node, ref.index());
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
    current_is_larger = take_nearest(frame.queue, {frame.larger}, frame.node, frame.index);
  }
}

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
