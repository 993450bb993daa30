// A MODEL argument: a mesh, or a baked .json or .nbx.
#pragma once

#include <nestbox/io.hpp>
#include <optional>
#include <string>
#include <vector>

namespace nestbox::cli {

/// True of the name of a .json or .nbx.
bool is_baked(const std::string& path);

/// ".obj" for "SHIP.OBJ".
std::string ending_of(const std::string& path);

/// Ready for queries.
Collider load_model(const std::string& path, const MeshOptions& = {});

/// Triangles or else parts, for the commands that need no tree.
struct Geometry {
  Mesh mesh;
  std::vector<Part> parts;  ///< In model space, at rest.
  std::size_t faces = 0;    ///< As in Collider.
  /// The same parts, if they are on nodes.
  std::optional<SceneCollider> on_nodes{};
};
Geometry load_geometry(const std::string& path);

/// All that a file holds. For parts the scene is empty.
struct Source {
  std::string path;
  Scene scene{};
  std::vector<Part> parts{};
  std::size_t faces = 0;
  std::optional<SceneCollider> on_nodes{};
  /// What a .json or .nbx held when it was read.
  std::optional<Model> stored{};

  [[nodiscard]] Model model(const MeshOptions& = {}) const;
};
Source load_source(const std::string& path, const SceneOptions& = {});

}  // namespace nestbox::cli
