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
    Double3 costs;
    for (int axis = 0; axis < 3; ++axis) {
      split_along(axis, own, count);
      costs[axis] = cost_of(own.first(count)) + cost_of(own.subspan(count));
    }
    if (const int best = largest_axis(-costs); best != 2) split_along(best, own, count);
  }

  /// The square of the girth stands in for the area, which is zero for centers in a row.
  static double cost_of(std::span<const RefitItem> own) {
    Aabb centers;
    for (const RefitItem& item : own) {
      const Vec3 center{item.center[0], item.center[1], item.center[2]};
      centers.add({center, center});
    }
    const double girth = l1_norm(centers.half_size());
    return girth * girth * static_cast<double>(own.size());
  }

  static void split_along(int axis, std::span<RefitItem> own, std::size_t count) {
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
