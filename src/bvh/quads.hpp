// Pairs up the triangles of a mesh into quads, which a leaf stores as four corners rather than six.
#pragma once

#include <nestbox/mesh.hpp>
#include <vector>

#include "bvh/leaves.hpp"

namespace nestbox::detail {

/// Two triangles that run one edge in opposite directions. If a triangle has no partner, the
/// second is its spare copy.
using Quad = std::array<LeafPart, 2>;

/// Each triangle is in one quad. Triangles are neighbors if they share the numbers of two vertices.
std::vector<Quad> pair_triangles(MeshView);

}  // namespace nestbox::detail
