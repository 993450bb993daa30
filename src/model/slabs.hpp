// A second bound for each child of a node: two parallel planes. Around a patch of a smooth surface
// they are far tighter than the box, which makes the distance between two meshes quick to find.
#pragma once

#include <span>
#include <vector>

#include "model/leaves.hpp"

namespace nestbox::detail {

struct Slabs {
  Vectors normal;       // Of unit length, or zero.
  Floats middle, half;  // Along the normal, from the center of the child's box.
};

/// One for each of the tree's nodes.
std::vector<Slabs> fit_slabs(const Tree&, std::span<const TriangleLeaf>);

}  // namespace nestbox::detail
