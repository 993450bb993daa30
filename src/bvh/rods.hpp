// A third bound for each child of a node: a capsule, or line swept sphere (Larsen and others 1999).
// A box along the model's axes is mostly empty around a long, slanted part, and a rod is not.
#pragma once

#include <span>

#include "bvh/leaves.hpp"
#include "bvh/node.hpp"

namespace nestbox::detail {

struct Rods {
  /// The radius around a child that is not long and thin.
  static constexpr float unbounded = std::numeric_limits<float>::max();

  Vectors center;  // From the center of the child's box.
  Vectors span;    // From there to either end.
  Floats radius;
};

/// True if the leaves' boxes are so loose that rods repay their memory and their test.
bool needs_rods(MeshView, double leaf_half_areas);

/// Fits one for each of the nodes, whose boxes must be fitted already.
void fit_rods(std::span<const Node>, std::span<const TriangleLeaf>, NodeRef root, std::span<Rods>);

}  // namespace nestbox::detail
