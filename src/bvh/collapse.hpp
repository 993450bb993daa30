// The second step of a build: the shape of the wide BVH, with no bounds yet.
#pragma once

#include <vector>

#include "bvh/binned_sah.hpp"
#include "bvh/node.hpp"

namespace nestbox::detail {

struct BvhShape {
  std::vector<Node> nodes;
  std::vector<std::span<const std::uint32_t>> leaves;  // Pieces of the binary tree's `order`.
  NodeRef root{};
};

BvhShape collapse(const BinaryBvh&);

}  // namespace nestbox::detail
