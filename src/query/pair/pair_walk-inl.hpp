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
  const Node* parent;
  int lane;

  [[nodiscard]] Ref ref() const { return parent->children[lane]; }
  [[nodiscard]] HWY_INLINE Aligned8 box(const View& own) const {
    return own.boxes(parent->low().get(lane), parent->high().get(lane));
  }
};

/// Visits the pairs of leaves that pass the gauge, nearest first. `views[i]` is from `trees[i]`.
/// A visit may lower `culling.limit`, and keep `bound`, in the gauge's nearness, in step with it.
template <class Gauge, class VisitLeaves>
HWY_INLINE bool walk_together(const std::array<const Tree*, 2>& trees,
                              const std::array<View, 2>& views, const Culling& culling,
                              const float& bound, const VisitLeaves& visit) {
  // Which children of `host`, in the tree `side`, are still to meet `guest`.
  struct Frame {
    LaneQueue queue;
    const Node* host;
    Child guest;
    int side;
  };
  Frame stack[2 * max_depth];
  std::size_t depth = 0;
  Child pair[] = {{&trees[0]->top, 0}, {&trees[1]->top, 0}};
  const float scales[] = {static_cast<float>(largest(abs(Double3(views[0].host_scale)))),
                          static_cast<float>(largest(abs(Double3(views[1].host_scale))))};

  const auto take_nearest = [&](LaneQueue queue, const Node* host, Child guest, int side) {
    pair[side] = {host, queue.pop()};
    pair[1 - side] = guest;
    Frame& frame = stack[depth];
    frame.queue = queue, frame.host = host, frame.guest = guest, frame.side = side;
    depth += queue.has_any(bound);
  };
  const auto size_of = [&](int side) {
    const auto [parent, lane] = pair[side];
    const Vec3 size = parent->high().get(lane) - parent->low().get(lane);
    return (size.x + size.y + size.z) * scales[side];
  };

  for (;;) {
    const int leaves = int{pair[0].ref().is_leaf()} + 2 * int{pair[1].ref().is_leaf()};
    if (leaves != 3) {
      const int side = (leaves & 1) | (int{leaves == 0} & int{size_of(1) > size_of(0)});
      const Ref ref = pair[side].ref();
      const Node& host = trees[side]->nodes[ref.index()];
      const Child guest = pair[1 - side];
      const Passed passed = views[side].template gauge_boxes<Gauge>(
          culling, guest.box(views[1 - side]), views[side].boxes(host.low(), host.high()));
      if (lanes_of(passed.lanes) & ref.lanes()) {
        take_nearest({passed, host.tags}, &host, guest, side);
        continue;
      }
    } else if (visit(pair[0], pair[1])) {
      return true;
    }
    do {
      if (depth == 0) return false;
    } while (!stack[--depth].queue.has_any(bound));
    const Frame& frame = stack[depth];
    take_nearest(frame.queue, frame.host, frame.guest, frame.side);
  }
}

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
