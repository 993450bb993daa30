// The layout of a node: the bounding boxes of up to eight children.
#pragma once

#include <array>
#include <cstdint>

#include "bvh/aabb.hpp"
#include "math/lanes.hpp"

namespace nestbox::detail {

/// Names a leaf, or a node and how many of its lanes are in use.
class NodeRef {
 public:
  static constexpr int leaf_bit = 3;

  NodeRef() = default;
  static NodeRef node(std::uint32_t index, int count) { return NodeRef(index << 4 | (count - 1)); }
  static NodeRef leaf(std::uint32_t index) { return NodeRef(index << 4 | 1 << leaf_bit); }

  [[nodiscard]] bool is_leaf() const { return (bits_ & 1 << leaf_bit) != 0; }
  [[nodiscard]] std::uint32_t index() const { return bits_ >> 4; }
  [[nodiscard]] int count() const { return static_cast<int>(bits_ & 7) + 1; }
  [[nodiscard]] LaneSet lanes() const { return {(2U << (bits_ & 7)) - 1}; }

 private:
  explicit NodeRef(std::uint32_t bits) : bits_(bits) {}
  std::uint32_t bits_;
};

/// Names a part by its place in the tree.
using PartSlot = std::uint32_t;

inline PartSlot slot_of(NodeRef leaf, int lane) { return leaf.index() * width + lane; }

inline const LaneTags& tags_of(NodeRef ref) {
  static constexpr LaneTags tags[] = {tags_for(1), tags_for(2), tags_for(3), tags_for(4),
                                      tags_for(5), tags_for(6), tags_for(7), tags_for(8)};
  return tags[ref.count() - 1];
}

struct Node {
  std::array<Vectors, 2> sides;  // The children's least corners, and their greatest.
  std::array<NodeRef, width> children;

  [[nodiscard]] const Vectors& low() const { return sides[0]; }
  [[nodiscard]] const Vectors& high() const { return sides[1]; }
  void set_bounds(int lane, const Aabb& bounds) {
    sides[0].set(lane, to_vec3(bounds.least()));
    sides[1].set(lane, to_vec3(bounds.most()));
  }
};
static_assert(sizeof(Node) == 224);

inline constexpr int max_depth = 48;  // So that walks can keep their stacks off the heap.

}  // namespace nestbox::detail
