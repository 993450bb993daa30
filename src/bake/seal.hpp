// Sealing: grows any boxes until they cover all of the mesh, by exact clipping.
#pragma once

#include <span>
#include <vector>

#include "bake/packed.hpp"
#include "bake/unit_mesh.hpp"

namespace nestbox::detail::baking {

struct Sealed {
  std::vector<FitBox> boxes;
  /// A point of the mesh from each gap that was closed.
  std::vector<Double3> witnesses;
};

/// Clips the triangles and the solid against at least one box, and grows some box around each
/// piece that is left over. Each box tries not to grow across its `lines_at_stake`.
Sealed seal(const UnitMesh&, std::vector<FitBox> boxes, std::span<const LineSet> lines_at_stake);

}  // namespace nestbox::detail::baking
