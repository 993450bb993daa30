// The walk down one tree. A query supplies a test of eight children and a visit to a leaf.
#if defined(NESTBOX_QUERY_WALK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTBOX_QUERY_WALK_INL
#undef NESTBOX_QUERY_WALK_INL
#else
#define NESTBOX_QUERY_WALK_INL
#endif

#include "model/tree.hpp"
#include "query/lane_queue-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {

/// Visits the leaves that pass `test(node)`, nearest first, skipping those beyond `limit`, which
/// a visit may lower. Stops, and returns true, when `visit(leaf)` does.
template <class Test, class Visit>
SIMD_INLINE bool walk(const Tree& tree, const float& limit, const Test& test, const Visit& visit) {
  LaneQueue queues[max_depth];  // The children that are still to be seen, of each of `parents`.
  const Node* parents[max_depth];
  std::size_t depth = 0;
  const Node* const nodes = tree.nodes.data();

  const auto take_nearest = [&](const Node* node, LaneQueue queue) {
    const int lane = queue.pop();
    queues[depth] = queue, parents[depth] = node;
    depth += queue.has_any(limit);
    return node->children[lane];
  };

  for (Ref ref = tree.root;;) {
    if (!ref.is_leaf()) {
      const Node& node = nodes[ref.index()];
      const Passed passed = test(node);
      if (lanes_of(passed.lanes) & ref.lanes()) {
        ref = take_nearest(&node, {passed, node.tags});
        continue;
      }
    } else if (visit(ref)) {
      return true;
    }
    do {
      if (depth == 0) return false;
    } while (!queues[--depth].has_any(limit));
    ref = take_nearest(parents[depth], queues[depth]);
  }
}

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
