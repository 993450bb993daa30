// The bounding volume hierarchy of a model, in model space: eight children a node, eight parts a
// leaf. Code outside this folder reads it through the functions here and through the walks.
#pragma once

#include <cstdint>
#include <vector>

#include "bvh/leaves.hpp"
#include "bvh/node.hpp"
#include "bvh/part_map.hpp"
#include "bvh/slabs.hpp"
#include "math/function_ref.hpp"

namespace nestbox::detail {

/// Names a part by its place in the tree.
using PartSlot = std::uint32_t;

inline PartSlot slot_of(NodeRef leaf, int lane) { return leaf.index() * width + lane; }

template <class Leaf>
struct Bvh {
  using Geometry = typename Leaf::Geometry;

  /// The last has the root as its only child, so that a walk can treat the root as any other.
  std::vector<Node> nodes;
  std::vector<Leaf> leaves;
  std::vector<Slabs> slabs;  // For triangles, one for each node.
  PartMap part_map;
  NodeRef root{};
  Aabb bounds;

  /// Chooses the tree's shape for at least one part. It is not ready until it has been fitted.
  static Bvh build(Geometry);
  /// Fits all bounds to the same parts, wherever they are now. It does not allocate.
  void fit(Geometry);

  /// The caller's index of a part.
  [[nodiscard]] std::uint32_t part(PartSlot slot) const {
    return leaves[slot / width].parts[slot % width].index();
  }
  /// The way back from there.
  [[nodiscard]] PartSlot slot(std::uint32_t part) const;
  /// A template, since only a tree of triangles has it.
  template <class = void>
  [[nodiscard]] Corners triangle(PartSlot slot) const {
    return leaves[slot / width].triangle(slot % width);
  }

  /// Calls `visit(slot)` once for each part.
  template <class Visit>
  void for_each_slot(const Visit& visit) const {
    for (PartSlot slot = 0; slot < leaves.size() * width; ++slot) {
      if (!leaves[slot / width].parts[slot % width].is_spare()) visit(slot);
    }
  }

  /// Branch and bound: visits the parts that may reach above `floor` along `up`, highest first.
  /// A visit may raise the floor.
  void walk_highest(const Double3& up, const double& floor, FunctionRef<void(PartSlot)>) const;
};

using TriangleBvh = Bvh<TriangleLeaf>;
using BoxBvh = Bvh<BoxLeaf>;
extern template struct Bvh<TriangleLeaf>;
extern template struct Bvh<BoxLeaf>;

}  // namespace nestbox::detail
