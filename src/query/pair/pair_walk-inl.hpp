// The walk down two trees together.
#if defined(NESTBOX_QUERY_PAIR_PAIR_WALK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTBOX_QUERY_PAIR_PAIR_WALK_INL
#undef NESTBOX_QUERY_PAIR_PAIR_WALK_INL
#else
#define NESTBOX_QUERY_PAIR_PAIR_WALK_INL
#endif

#include "query/pair/view-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {

/// A node or a leaf, as a lane of its parent, which has its box.
struct Child {
  std::uint32_t parent;
  int lane;
};

/// One model of a pair, and how it sees the other.
struct Party {
  const Node* nodes;
  const Slabs* slabs;  // Null for a box model.
  const View& view;
  Child root;

  Party(const ModelData& model, const View& own)
      : nodes(model.tree.nodes.data()),
        slabs(model.is_mesh() ? model.slabs.data() : nullptr),
        view(own),
        root{static_cast<std::uint32_t>(model.tree.nodes.size() - 1), 0} {}

  [[nodiscard]] Ref ref(Child child) const { return nodes[child.parent].children[child.lane]; }
  [[nodiscard]] HWY_INLINE Aligned8 box(Child child) const {
    const Node& parent = nodes[child.parent];
    return view.boxes(parent.low().get(child.lane), parent.high().get(child.lane));
  }
};

/// How far a part of a model reaches along `axis`, from the center of its box, going by its slab
/// too. The axis is split into a share of the slab's normal and a rest, which the box bounds.
HWY_INLINE Float8 reach_along(const Vec8& axis, const Vec8& size, const Vec8& normal, Float8 middle,
                              Float8 half) {
  const Float8 share = dot(axis, normal);
  const Float8 by_slab =
      share * middle + abs(share) * half + dot(abs(axis - normal * share), size) * 0.5F;
  return min(by_slab, dot(abs(axis), size) * 0.5F);
}

/// The line between the centers. Where two things are far apart, it is nearly the best of all axes.
HWY_INLINE void gauge_by_slabs(DistanceGauge& gauge, const Vec8& between, const Party& host,
                               std::uint32_t node, const Party& guest, Child child) {
  const Slabs &own = host.slabs[node], &other = guest.slabs[child.parent];
  const Node& parent = guest.nodes[child.parent];
  const int lane = child.lane;
  const Float8 of_hosts = reach_along(times(between, -host.view.host_scale),
                                      Vec8(host.nodes[node].high()) - host.nodes[node].low(),
                                      own.normal, own.middle, own.half);
  const Float8 of_guest =
      reach_along(times(View::apply_back(host.view.turn, between), guest.view.host_scale),
                  Vec8(parent.high().get(lane)) - parent.low().get(lane), other.normal.get(lane),
                  other.middle[lane], other.half[lane]);
  gauge.along(between, dot(between, between) - of_hosts - of_guest, infinity);
}

/// Visits the pairs of leaves that pass the gauge, nearest first. A visit may lower
/// `culling.limit`, and keep `bound`, the same in the gauge's nearness, in step with it.
template <class Gauge, bool Meshes, class VisitLeaves>
HWY_INLINE bool walk_together(const Party (&parties)[2], const Culling& culling, const float& bound,
                              const VisitLeaves& visit) {
  // Which children of a node are still to meet the other model's `guest`.
  struct Frame {
    LaneQueue queue;
    LaneSet larger;  // Than the guest.
    std::uint32_t node;
    Child guest;
    int side;
  };
  Frame stack[2 * max_depth];
  std::size_t depth = 0;

  // Of the two that are being looked at, `host` is the one to open, unless it is a leaf.
  int side = 0;
  Child host = parties[0].root, guest = parties[1].root;
  const auto take_nearest = [&](LaneQueue queue, LaneSet larger, std::uint32_t node) {
    host = {node, queue.pop()};
    Frame& frame = stack[depth];
    frame.queue = queue, frame.larger = larger, frame.node = node, frame.guest = guest,
    frame.side = side;
    depth += queue.has_any(bound);
    return larger.has(host.lane);
  };

  for (bool host_is_larger = true;;) {
    const Ref refs[] = {parties[side].ref(host), parties[1 - side].ref(guest)};
    if (!(refs[0].is_leaf() && refs[1].is_leaf())) {
      const int swap = int{refs[0].is_leaf()} | (int{!refs[1].is_leaf()} & int{!host_is_larger});
      guest = swap != 0 ? host : guest, side ^= swap;
      const Ref ref = refs[swap];
      const Party &own = parties[side], &other = parties[1 - side];
      const Node& node = own.nodes[ref.index()];
      const Aligned8 children = own.view.boxes(node.low(), node.high()), box = other.box(guest);
      Gauge gauge(culling, own.view.host_path);
      const Vec8 between = own.view.gauge_boxes(gauge, box, children);
      if constexpr (Meshes && std::is_same_v<Gauge, DistanceGauge>) {
        gauge_by_slabs(gauge, between, own, ref.index(), other, guest);
      }
      const Passed passed = gauge.passed();
      if (lanes_of(passed.lanes) & ref.lanes()) {
        const Mask8 larger = taxicab_length(children.half_size) > taxicab_length(box.half_size);
        host_is_larger = take_nearest({passed, node.tags}, lanes_of(larger), ref.index());
        continue;
      }
    } else if (visit(side == 0 ? host : guest, side == 0 ? guest : host)) {
      return true;
    }
    do {
      if (depth == 0) return false;
    } while (!stack[--depth].queue.has_any(bound));
    const Frame& frame = stack[depth];
    side = frame.side, guest = frame.guest;
    host_is_larger = take_nearest(frame.queue, frame.larger, frame.node);
  }
}

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
