// The walk down two trees together.
#if defined(NESTBOX_QUERY_PAIR_PAIR_WALK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTBOX_QUERY_PAIR_PAIR_WALK_INL
#undef NESTBOX_QUERY_PAIR_PAIR_WALK_INL
#else
#define NESTBOX_QUERY_PAIR_PAIR_WALK_INL
#endif

#include "query/pair/pieces-inl.hpp"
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
  // A normal in model space times `normal_scale` is one in the frame, `least_scale` times too long.
  float least_scale;
  Vec3 normal_scale;

  Party(const ModelData& model, const View& own)
      : nodes(model.tree.nodes.data()),
        slabs(model.is_mesh() ? model.slabs.data() : nullptr),
        view(own),
        root{static_cast<std::uint32_t>(model.tree.nodes.size() - 1), 0},
        least_scale(static_cast<float>(smallest(abs(Double3(own.host_scale))))) {
    const auto [x, y, z] = own.host_scale;
    if (slabs != nullptr && least_scale > 0)
      normal_scale = {least_scale / x, least_scale / y, least_scale / z};
  }

  [[nodiscard]] Ref ref(Child child) const { return nodes[child.parent].children[child.lane]; }
  [[nodiscard]] SIMD_INLINE Aligned8 box(Child child) const {
    const Node& parent = nodes[child.parent];
    return view.boxes(parent.low().get(child.lane), parent.high().get(child.lane));
  }
};

/// Eight boxes in model space, each cut down to a slab.
struct Cut8 {
  Vec8 half_size, normal;
  Float8 middle, half;

  /// From the boxes' centers. The axis is split into a share of the slab's normal, which the slab
  /// bounds, and a rest, which the box does.
  [[nodiscard]] SIMD_INLINE Shadow8 shadow(const Vec8& axis) const {
    const Float8 share = dot(axis, normal), of_box = dot(abs(axis), half_size);
    const Float8 spread = abs(share) * half + dot(abs(axis - normal * share), half_size);
    return {max(share * middle - spread, -of_box), min(share * middle + spread, of_box)};
  }
};

template <class Gauge>
SIMD_INLINE void gauge_slabs(Gauge& gauge, const Vec8& between, const Party& host,
                             std::uint32_t node, const Party& guest, Child child) {
  const Slabs &own = host.slabs[node], &other = guest.slabs[child.parent];
  const Node &children = host.nodes[node], &parent = guest.nodes[child.parent];
  const int lane = child.lane;
  const Cut8 hosts{(Vec8(children.high()) - children.low()) * 0.5F, own.normal, own.middle,
                   own.half};
  const Cut8 guests{(Vec8(parent.high().get(lane)) - parent.low().get(lane)) * 0.5F,
                    other.normal.get(lane), other.middle[lane], other.half[lane]};
  const auto of_guest = [&](const Vec8& axis) {
    return guests.shadow(times(View::apply_back(host.view.turn, axis), guest.view.host_scale));
  };
  if constexpr (std::is_same_v<Gauge, DistanceGauge>) {
    // Between things that are far apart, the line through their centers is nearly the best axis.
    const Float8 low = hosts.shadow(times(between, host.view.host_scale)).low;
    gauge.along(between, dot(between, between) + low - of_guest(between).high, infinity);
  } else {
    const Vec8 axis = times(hosts.normal, host.normal_scale);
    const Float8 middle = dot(between, axis) + hosts.middle * host.least_scale;
    const Float8 half = hosts.half * host.least_scale;
    const auto [low, high] = of_guest(axis);
    gauge.along(axis, middle - half - high, middle + half - low);
  }
}

/// Visits the pairs of leaves that pass the gauge, nearest first. A visit may lower
/// `culling.limit`, and keep `bound`, the same in the gauge's nearness, in step with it.
template <class Gauge, bool Meshes, class VisitLeaves>
SIMD_INLINE bool walk_together(const Party (&parties)[2], const Culling& culling,
                               const float& bound, const VisitLeaves& visit) {
  // Which children of a node are still to meet the other model's `guest`.
  struct Frame {
    LaneQueue queue;
    unsigned larger;  // The lanes that are larger than the guest. A LaneSet would be zeroed.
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
    host = {node, lane_of(queue.pop())};
    Frame& frame = stack[depth];
    frame.queue = queue, frame.larger = larger.bits, frame.node = node, frame.guest = guest,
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
      if constexpr (Meshes) gauge_slabs(gauge, between, own, ref.index(), other, guest);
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
    host_is_larger = take_nearest(frame.queue, {frame.larger}, frame.node);
  }
}

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
