// What the refits of meshes and of parts on bones share. A refit keeps the tree's shape. Once parts
// have strayed from their neighbors, they are sorted into that same shape again, which needs no
// memory.
#pragma once

#include <span>

#include "bvh/bvh.hpp"
#include "math/transpose.hpp"

namespace nestbox::detail {

/// An Aabb in two registers. The fourth lanes mean nothing.
struct Aabb4 {
  Float4 low = infinity, high = -infinity;

  void add(const Aabb4& other) { low = min(low, other.low), high = max(high, other.high); }
  /// The areas of three faces.
  [[nodiscard]] Float4 faces() const { return (high - low) * yzx(high - low); }
};

/// Sets four lanes, from `first` on, to the x, y and z of four vectors.
inline void set_lanes(Vectors& lanes, int first, Float4 a, Float4 b, Float4 c, Float4 d) {
  transpose(a, b, c, d);
  store4(a, &lanes[0][first]), store4(b, &lanes[1][first]), store4(c, &lanes[2][first]);
}

/// What a tree costs a query, by the surface area heuristic. Each is a sum of half areas.
struct TreeCost {
  double children = 0, items = 0, root = 0;

  /// True if the tree fits its parts much worse than it did at `sorted`. Parts that spread out show
  /// against their own areas, and parts that draw together against the root's.
  [[nodiscard]] bool is_worse_than(const TreeCost& sorted) const {
    constexpr double most_growth = 1.25;
    const auto has_grown = [&](double now, double then) {
      return children * (then + tiny) > most_growth * (sorted.children + tiny) * now;
    };
    return has_grown(items, sorted.items) || has_grown(root, sorted.root);
  }
};

template <class FitLeaf>
Aabb4 refit_node(std::span<Node> nodes, NodeRef ref, const FitLeaf& fit_leaf, double& cost) {
  Node& node = nodes[ref.index()];
  std::array<Aabb4, width> child;
  child.fill({0.0F, 0.0F});
  Aabb4 all;
  Float4 faces = 0.0F;
  for (int lane = 0; lane < ref.count(); ++lane) {
    const NodeRef below = node.children[lane];
    const Aabb4 own =
        below.is_leaf() ? fit_leaf(below.index()) : refit_node(nodes, below, fit_leaf, cost);
    child[lane] = own, all.add(own), faces = faces + own.faces();
  }
  for (const int i : {0, 4}) {
    set_lanes(node.sides[0], i, child[i].low, child[i + 1].low, child[i + 2].low, child[i + 3].low);
    set_lanes(node.sides[1], i, child[i].high, child[i + 1].high, child[i + 2].high,
              child[i + 3].high);
  }
  cost += sum3(faces).first();
  return all;
}

/// Fits the boxes of all nodes. `fit_leaf(index)` fills a leaf and returns its bounds. The cost
/// lacks its `items`.
template <class Leaf, class FitLeaf>
TreeCost refit_nodes(Bvh<Leaf>& tree, const FitLeaf& fit_leaf) {
  TreeCost cost;
  const auto top = NodeRef::node(static_cast<std::uint32_t>(tree.nodes.size() - 1), 1);
  const Aabb4 all = refit_node(tree.nodes, top, fit_leaf, cost.children);
  store4(all.low, tree.bounds.low.data()), store4(all.high, tree.bounds.high.data());
  cost.root = sum3(all.faces()).first();
  return cost;
}

/// What a leaf keeps together: a part or a quad.
struct RefitItem {
  std::array<float, 3> center;
  std::uint32_t index;
};

/// Orders the items so that those under each node lie together, by splitting them along the
/// best axis. Leaf i is to take the items from `first_item(i)` on.
void sort_into_leaves(std::span<const Node>, NodeRef root, std::span<RefitItem>,
                      FunctionRef<std::size_t(std::uint32_t leaf)> first_item);

}  // namespace nestbox::detail
