// What the inside test needs to know about a solid mesh.
#pragma once

#include <nestbox/mesh.hpp>
#include <optional>
#include <vector>

#include "bvh/solid_angle.hpp"
#include "model/cell_grid.hpp"

namespace nestbox::detail {

struct ModelData;

struct Interior {
  /// For an open mesh. A closed mesh needs none.
  std::vector<Dipoles> dipoles;
  bool closed = false;
  CellGrid grid;
};

/// `model` must have been fitted. Gives nothing if the mesh has no inside.
std::optional<Interior> build_interior(const ModelData& model, MeshView, bool closed);

}  // namespace nestbox::detail
