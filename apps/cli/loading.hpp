// A MODEL argument: a mesh, or a baked .json or .nbx.
#pragma once

#include <nestbox/colliders.hpp>
#include <string>
#include <vector>

namespace nestbox::cli {

/// Ready for queries.
Collider load_model(const std::string& path, const MeshOptions& = {});

/// Triangles or else parts, for the commands that need no tree.
struct Geometry {
  Mesh mesh;
  std::vector<Part> parts;
  std::size_t faces = 0;  ///< As in Collider.
};
Geometry load_geometry(const std::string& path);

}  // namespace nestbox::cli
