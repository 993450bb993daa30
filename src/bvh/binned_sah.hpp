// The first step of a build: a binary BVH.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "bvh/aabb.hpp"

namespace nestbox::detail {

struct BinaryNode {
  Aabb bounds;
  std::uint32_t first = 0;  // Of a leaf's parts in `order`, or of two children in `nodes`.
  int count = 0;            // Of a leaf's parts; 0 for an inner node.
};

struct BinaryBvh {
  std::vector<BinaryNode> nodes;  // The root is first, and parents come before their children.
  std::vector<std::uint32_t> order;
  std::size_t leaf_size;
};

/// `leaf_size`, the most parts in a leaf, is a power of two.
BinaryBvh build_binary_bvh(std::span<const Aabb> parts, std::size_t leaf_size);

/// In proportion to the chance that a random line meets the box.
inline float half_area(const Aabb& box) {
  const float x = box.high[0] - box.low[0], y = box.high[1] - box.low[1],
              z = box.high[2] - box.low[2];
  return x * y + y * z + z * x;
}

}  // namespace nestbox::detail
