// The polygons of an FBX mesh.
#pragma once

#include <cstdint>
#include <nestbox/mesh.hpp>
#include <vector>

#include "io/meshes/fbx/records.hpp"

namespace nestbox::detail::fbx {

struct Geometry {
  /// With a vertex for each corner. It may be empty.
  Mesh mesh{};
  /// For each triangle, a place among the materials of the model that uses it, or Scene::none.
  std::vector<std::uint32_t> material_slots{};
};

Geometry read_geometry(const Record&, bool with_materials);

}  // namespace nestbox::detail::fbx
