// Finds the internal edges of a mesh, by the sign of each edge's dihedral angle.
#pragma once

#include <vector>

#include "bvh/bvh.hpp"
#include "math/nearest.hpp"
#include "model/adjacency.hpp"
#include "model/face_flags.hpp"

namespace nestbox::detail {

/// The flags of each triangle of a welded mesh. None is flipped.
std::vector<FaceFlags> find_internal_edges(const Mesh&, const Adjacency&);

/// The same for one triangle of a mesh that has deformed, added to `flags`. A neighbor that has
/// parted from it does not count.
FaceFlags find_internal_edges(const TriangleBvh&, const Adjacency&, std::uint32_t part,
                              FaceFlags flags);

/// The same for one triangle, from the third corner of its neighbor across each edge. The neighbors
/// are wound as it is. An infinite y means that there is none.
FaceFlags find_internal_edges(const Corners&, const Corners& apexes);

}  // namespace nestbox::detail
