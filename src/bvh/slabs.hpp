// A second bound for each child of a node: two parallel planes. Around a patch of a smooth surface
// they are far tighter than the box, which makes the distance between two meshes quick to find.
#pragma once

#include <span>

#include "bvh/leaves.hpp"
#include "bvh/node.hpp"

namespace nestbox::detail {

struct Slabs {
  Vectors normal;       // Of unit length, or zero.
  Floats middle, half;  // Along the normal, from the center of the child's box.
};

/// Fits one for each of the nodes, whose boxes must be fitted already.
void fit_slabs(std::span<const Node>, std::span<const TriangleLeaf>, NodeRef root,
               std::span<Slabs>);

}  // namespace nestbox::detail
