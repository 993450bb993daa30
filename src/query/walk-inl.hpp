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

/// The children that a walk has passed by, and must come back to.
///
/// A walk spends most of its time on branches that were guessed wrong. So each parent's next child
/// is picked ahead of time, while the processor waits anyway, and one look tells that none is left.
class Backlog {
 public:
  struct Entry {
    LaneQueue rest;
    const Node* parent;
    Ref next;
    LaneKey key;
    std::uint64_t least_key;  // Here and below. In 32 bits, GCC would move it to a slow register.
  };
  using Storage = Entry[max_depth + 2];

  /// The storage is apart so that the top can stay in a register.
  SIMD_INLINE explicit Backlog(Storage& storage) : top_(storage) { top_->least_key = no_lane; }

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
  SIMD_INLINE Ref pop(float limit) {
    while (top_->key > last_key_within(limit)) [[unlikely]] {
        --top_;
      }
    const Entry& entry = *top_--;
    const Ref next = entry.next;
    push(entry.parent, entry.rest);
    return next;
  }

 private:
  Entry* top_;
};

/// Visits the leaves that pass `test(node)`, nearest first, skipping those beyond `limit`, which
/// a visit may lower. Stops, and returns true, when `visit(leaf)` does.
template <class Test, class Visit>
SIMD_INLINE bool walk(const Tree& tree, const float& limit, const Test& test, const Visit& visit) {
  Backlog::Storage storage;
  Backlog backlog(storage);
  const Node* const nodes = tree.nodes.data();

  for (Ref ref = tree.root;;) {
    if (!ref.is_leaf()) {
      const Node& node = nodes[ref.index()];
      LaneQueue children(test(node), node.tags);
      if (children.has_any()) {
        ref = node.children[lane_of(children.pop())];
        backlog.push(&node, children);
        continue;
      }
    } else if (visit(ref)) {
      return true;
    }
    if (!backlog.has_any(limit)) return false;
    ref = backlog.pop(limit);
  }
}

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
