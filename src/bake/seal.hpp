// The guarantee. Whatever boxes the search proposes, sealing makes them hold all of the mesh.
#pragma once

#include <span>
#include <vector>

#include "bake/packed.hpp"
#include "bake/unit_mesh.hpp"

namespace nestbox::detail::baking {

struct Sealed {
  std::vector<Slabs> boxes;
  /// A point of the mesh from each gap that was closed.
  std::vector<Double3> witnesses;
};

/// Clips the triangles and the solid against at least one box, and grows some box around each
/// piece that is left over. Each box has lines at stake, which it tries not to grow across.
Sealed seal(const UnitMesh&, std::vector<Slabs> boxes, std::span<const LineSet> lines_at_stake);

}  // namespace nestbox::detail::baking
