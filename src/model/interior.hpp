// What the inside test needs to know about a solid mesh.
#pragma once

#include <nestbox/mesh.hpp>
#include <optional>
#include <vector>

#include "bvh/solid_angle.hpp"
#include "model/cell_grid.hpp"

namespace nestbox::detail {

struct ModelData;

/// What it takes to work out the winding number of a mesh, as it has been oriented.
struct Winding {
  /// How often each triangle counts, in the caller's order: negative if it is flipped. Empty if the
  /// mesh counts as it was given.
  std::vector<std::int8_t> weights;
  bool closed = false;
  /// For an open mesh. A closed mesh needs none.
  std::vector<Dipoles> dipoles;
  /// For an open mesh that has closed components: their weights, and 0 for the rest.
  std::vector<std::int8_t> closed_weights;
};

struct Interior {
  Winding winding;
  CellGrid grid;
};

/// Looks for a point beside a triangle that is clearly inside. Beside a sheet, even in its dips,
/// the winding number stays near one half; between doubled faces it is 0.
bool has_clear_inside(const ModelData&, MeshView, const Winding&);

/// `model` must have been fitted. Gives nothing if the mesh has no inside.
std::optional<Interior> build_interior(const ModelData& model, MeshView, Winding);

}  // namespace nestbox::detail
