// The walk down one tree. A query supplies a test of eight children and a visit to a leaf.
#if defined(NESTBOX_QUERY_WALK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTBOX_QUERY_WALK_INL
#undef NESTBOX_QUERY_WALK_INL
#else
#define NESTBOX_QUERY_WALK_INL
#endif

#include "math/lanes-inl.hpp"
#include "model/tree.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {

/// The lanes that passed a test, and how near each is: in time or distance, as the query likes.
struct Passed {
  LaneSet lanes;
  Float8 nearness;
};

/// Visits the leaves that pass `test(node)`, nearest first, skipping those beyond `limit`, which
/// a visit may lower. Stops, and returns true, when `visit(leaf)` does.
template <class Test, class Visit>
HWY_INLINE bool walk(const Tree& tree, const float& limit, const Test& test, const Visit& visit) {
  struct Entry {
    Ref ref;
    float nearness;
  };
  Entry stack[(width - 1) * max_depth + 1];
  Entry* top = stack;
  const Node* const nodes = tree.nodes.data();

  for (Ref ref = tree.root;;) {
    if (!ref.is_leaf()) {
      const Node& node = nodes[ref.index()];
      const Passed passed = test(node);
      if (LaneSet lanes = passed.lanes & ref.lanes()) {
        const int first = lanes.pop();
        ref = node.children[first];
        if (!lanes) continue;

        const Floats nearness = stored(passed.nearness);
        Entry* const bottom = top;
        *top++ = {ref, nearness[first]};
        for (const int lane : lanes) {
          Entry* place = top++;
          for (; place != bottom && place[-1].nearness < nearness[lane]; --place)
            *place = place[-1];
          *place = {node.children[lane], nearness[lane]};
        }
        ref = (--top)->ref;
        continue;
      }
    } else if (visit(ref)) {
      return true;
    }
    do {
      if (top == stack) return false;
    } while ((--top)->nearness > limit);
    ref = top->ref;
  }
}

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
