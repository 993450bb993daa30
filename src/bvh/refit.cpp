#include "bvh/refit.hpp"

#include <algorithm>

namespace nestbox::detail {
namespace {

struct LeafSorter {
  std::span<const Node> nodes;
  std::span<RefitItem> items;
  FunctionRef<std::size_t(std::uint32_t)> first_item;

  /// The leaves of a subtree are consecutive.
  [[nodiscard]] std::size_t start_of(NodeRef ref) const {
    while (!ref.is_leaf()) ref = nodes[ref.index()].children[0];
    return first_item(ref.index());
  }

  /// Sorts the items from `begin` to `end` into some neighboring subtrees.
  void sort(std::span<const NodeRef> subtrees, std::size_t begin, std::size_t end) const {
    const std::span own = items.subspan(begin, end - begin);
    if (subtrees.size() == 1) {
      const NodeRef ref = subtrees[0];
      if (!ref.is_leaf())
        return sort(std::span(nodes[ref.index()].children).first(ref.count()), begin, end);
      std::ranges::sort(own, {}, &RefitItem::index);  // The same with any standard library.
      return;
    }
    const std::size_t half = subtrees.size() / 2, middle = start_of(subtrees[half]);
    split(own, middle - begin);
    sort(subtrees.first(half), begin, middle);
    sort(subtrees.subspan(half), middle, end);
  }

  static void split(std::span<RefitItem> own, std::size_t count) {
    Aabb centers;
    for (const RefitItem& item : own) {
      const Vec3 center{item.center[0], item.center[1], item.center[2]};
      centers.add({center, center});
    }
    const int axis = largest_axis(centers.half_size());
    std::nth_element(own.begin(), own.begin() + static_cast<std::ptrdiff_t>(count), own.end(),
                     [axis](const RefitItem& a, const RefitItem& b) {
                       return a.center[axis] != b.center[axis] ? a.center[axis] < b.center[axis]
                                                               : a.index < b.index;
                     });
  }
};

}  // namespace

void sort_into_leaves(std::span<const Node> nodes, NodeRef root, std::span<RefitItem> items,
                      FunctionRef<std::size_t(std::uint32_t)> first_item) {
  LeafSorter{nodes, items, first_item}.sort({&root, 1}, 0, items.size());
}

}  // namespace nestbox::detail
