// The walk down one tree. A query supplies a test of eight children and a visit to a leaf.
#if defined(NESTBOX_BVH_WALK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTBOX_BVH_WALK_INL
#undef NESTBOX_BVH_WALK_INL
#else
#define NESTBOX_BVH_WALK_INL
#endif

#include "bvh/leaf_view-inl.hpp"
#include "math/lane_queue-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {

/// The children that a walk has yet to visit.
///
/// A walk spends most of its time on mispredicted branches. So each parent's next child is picked
/// ahead of time, without a branch, and one comparison tells whether any child is left.
class TraversalStack {
 public:
  struct Entry {
    LaneQueue rest;
    const Node* parent;
    NodeRef next;
    LaneKey key;
    std::uint64_t least_key;  // Here and below. In 32 bits, GCC would move it to a slow register.
  };
  using Storage = Entry[max_depth + 2];

  /// The storage is apart so that the top can stay in a register.
  SIMD_INLINE explicit TraversalStack(Storage& storage) : top_(storage) {
    top_->least_key = no_lane;
  }

  SIMD_INLINE void push(const Node* parent, LaneQueue children) {
    const bool has_any = children.has_any();
    const LaneKey key = children.pop();
    Entry& entry = top_[1];
    entry.rest = children, entry.parent = parent;
    entry.next = parent->children[lane_of(key)], entry.key = key;
    entry.least_key = std::min<std::uint64_t>(key, top_->least_key);
    top_ += has_any;
  }

  [[nodiscard]] SIMD_INLINE bool has_any(float limit) const {
    return top_->least_key <= last_key_within(limit);
  }

  /// The nearest child of the last parent that has any within `limit`. There must be one.
  SIMD_INLINE NodeRef pop(float limit) {
    while (top_->key > last_key_within(limit)) [[unlikely]] {
        --top_;
      }
    const Entry& entry = *top_--;
    const NodeRef next = entry.next;
    push(entry.parent, entry.rest);
    return next;
  }

 private:
  Entry* top_;
};

/// Visits the leaves that pass `test(node)`, nearest first, skipping those beyond `limit`, which
/// a visit may lower. Stops, and returns true, when `visit(leaf, ref)` does.
/// A caller that knows that the tree is no height field saves a little by saying so.
template <bool may_be_field = true, class Leaf, class Test, class Visit>
SIMD_INLINE bool walk_nodes(const Bvh<Leaf>& tree, const float& limit, const Test& test,
                            const Visit& visit) {
  TraversalStack::Storage storage;
  TraversalStack stack(storage);
  const Node* const nodes = tree.nodes.data();
  Node scratch_node;
  Leaf scratch_leaf;

  for (NodeRef ref = tree.root;;) {
    if (!ref.is_leaf()) {
      const Node& node =
          may_be_field ? node_at<Leaf>(nodes, tree.field, ref, scratch_node) : nodes[ref.index()];
      LaneQueue children(test(node), tags_of(ref));
      if (children.has_any()) {
        ref = node.children[lane_of(children.pop())];
        stack.push(&node, children);
        continue;
      }
    } else if (visit(may_be_field ? tree.leaf(ref, scratch_leaf) : tree.leaves[ref.index()], ref)) {
      return true;
    }
    if (!stack.has_any(limit)) return false;
    ref = stack.pop(limit);
  }
}

/// The same for code that does not know the layout: `test` takes the children as an Aabb8, and
/// `visit` takes a LeafView.
template <class Leaf, class Test, class Visit>
SIMD_INLINE bool walk(const Bvh<Leaf>& tree, const float& limit, const Test& test,
                      const Visit& visit) {
  return walk_nodes(
      tree, limit,
      [&](const Node& node) SIMD_LAMBDA {
        return test(Aabb8{node.low(), node.high()});
      },
      [&](const Leaf& leaf, NodeRef ref) SIMD_LAMBDA { return visit(LeafView(leaf, ref)); });
}

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
