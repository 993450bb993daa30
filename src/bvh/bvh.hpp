// The bounding volume hierarchy of a model, in model space: eight children a node, eight parts a
// leaf. Code outside this folder reads it through the functions here and through the walks.
#pragma once

#include <cstdint>
#include <vector>

#include "bvh/height_field.hpp"
#include "bvh/leaves.hpp"
#include "bvh/node.hpp"
#include "bvh/part_map.hpp"
#include "bvh/rods.hpp"
#include "bvh/slabs.hpp"
#include "math/function_ref.hpp"

namespace nestbox::detail {

template <class Leaf>
struct Bvh {
  using Geometry = typename Leaf::Geometry;

  /// The last has the root as its only child, so that a walk can treat the root as any other.
  std::vector<Node> nodes;
  std::vector<Leaf> leaves;
  std::vector<Slabs> slabs;  // For triangles, one for each node.
  std::vector<Rods> rods;    // The same, or none if few triangles are long and slanted.
  PartMap part_map;
  HeightField field;  // If it is not empty, there are only `nodes` besides.
  NodeRef root{};
  Aabb bounds;

  /// Chooses the tree's shape for at least one part. It is not ready until it has been fitted.
  static Bvh build(Geometry);
  /// A fitted tree of triangles, or nothing if the field is all holes.
  static std::optional<Bvh> over(HeightField&&);
  /// Fits all bounds to the same parts, wherever they are now. It does not allocate.
  void fit(Geometry);

  [[nodiscard]] bool is_field() const {
    return std::is_same_v<Leaf, TriangleLeaf> && !field.empty();
  }

  /// A walk goes depth first, so it needs one of each kind of scratch.
  [[nodiscard]] const Node& node(NodeRef ref, Node& scratch) const {
    if (!field.is_block(ref.index())) return nodes[ref.index()];
    field.write_block(ref.index(), scratch);
    return scratch;
  }
  [[nodiscard]] const Leaf& leaf(NodeRef ref, Leaf& scratch) const {
    if constexpr (std::is_same_v<Leaf, TriangleLeaf>) {
      if (is_field()) [[unlikely]] {
        field.write_leaf(ref.index(), scratch);
        return scratch;
      }
    }
    return leaves[ref.index()];
  }

  /// The caller's index of a part.
  [[nodiscard]] std::uint32_t part(PartSlot slot) const {
    if (is_field()) [[unlikely]]
      return field.part(slot);
    return leaves[slot / width].parts[slot % width].index();
  }
  /// The way back from there.
  [[nodiscard]] PartSlot slot(std::uint32_t part) const;
  /// A template, since only a tree of triangles has it.
  template <class = void>
  [[nodiscard]] Corners triangle(PartSlot slot) const {
    if (is_field()) [[unlikely]]
      return field.triangle(slot);
    return leaves[slot / width].triangle(slot % width);
  }

  /// Calls `visit(slot)` once for each part.
  template <class Visit>
  void for_each_slot(const Visit& visit) const {
    for (std::uint32_t index = 0; index < field.part_count(); ++index) {
      if (!field.is_hole(index)) visit(field.slot(index));
    }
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
