// Finds the internal edges of a mesh, by the sign of each edge's dihedral angle.
#pragma once

#include <vector>

#include "model/adjacency.hpp"
#include "model/face_flags.hpp"

namespace nestbox::detail {

/// The flags of each triangle of a welded mesh. None is flipped.
std::vector<FaceFlags> find_internal_edges(const Mesh&, const Adjacency&);

}  // namespace nestbox::detail
