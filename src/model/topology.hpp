// The connectivity of a mesh.
#pragma once

#include <cstdint>
#include <nestbox/mesh.hpp>
#include <vector>

#include "math/nearest.hpp"

namespace nestbox::detail {

inline Corners corners_of(const Mesh& mesh, const Triangle& triangle) {
  return {mesh.vertices[triangle[0]], mesh.vertices[triangle[1]], mesh.vertices[triangle[2]]};
}

/// The same triangles over one vertex for each position in use, in the order of first use.
Mesh welded(MeshView);

/// Whether every edge of a welded mesh is run as often one way as the other. Its winding number is
/// then a whole number everywhere.
bool edges_cancel(const Mesh&);

/// For each triangle of a welded mesh, whether it is the first of a connected component.
std::vector<bool> component_starts(const Mesh&);

}  // namespace nestbox::detail
