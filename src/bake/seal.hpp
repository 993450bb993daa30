// The guarantee. Whatever boxes the search proposes, these hold all of the mesh.
#pragma once

#include <vector>

#include "bake/unit_mesh.hpp"

namespace nestbox::detail::baking {

struct Sealed {
  std::vector<Slabs> boxes;
  /// A point of the mesh from each gap that was closed.
  std::vector<Double3> witnesses;
};

/// Clips the triangles and the solid against at least one box, and grows some box around each
/// piece that is left over.
Sealed seal(const UnitMesh&, std::vector<Slabs> boxes);

}  // namespace nestbox::detail::baking
