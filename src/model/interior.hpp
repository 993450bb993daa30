// What the inside test needs to know about a solid mesh.
#pragma once

#include <nestbox/mesh.hpp>
#include <optional>
#include <vector>

#include "math/lanes.hpp"
#include "model/cell_grid.hpp"

namespace nestbox::detail {

struct ModelData;

/// How the eight children of a node look from afar: each like one small, flat patch.
struct Patches {
  Vectors center;
  Vectors area;  // The sum of the triangles' normals, each as long as its triangle is large.
  Floats radius;
};

struct Interior {
  /// One for each node of an open mesh. A closed mesh needs none.
  std::vector<Patches> patches;
  bool closed = false;
  CellGrid grid;
};

/// `model` must have its tree, leaves and anchors. Gives nothing if the mesh has no inside.
std::optional<Interior> build_interior(const ModelData& model, MeshView, bool closed);

}  // namespace nestbox::detail
