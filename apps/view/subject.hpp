// The model on view, as it was read, and as it stands at a moment of a clip.
#pragma once

#include <nestbox/model.hpp>
#include <nestbox/scene.hpp>
#include <optional>
#include <string>

#include "cli/loading.hpp"

namespace nestbox::view {

struct Subject {
  std::string path;
  cli::Geometry file;  ///< The triangles and the parts that were read. One or the other may lack.
  /// Its mesh is the triangles, or else a mesh close around the parts. It may have no nodes.
  Scene scene;
  Model exact;  ///< Of that mesh, and hollow, so that every hit names a triangle.
  std::string warning;

  [[nodiscard]] bool has_triangles() const { return !file.mesh.triangles.empty(); }
};

/// `collider` may be empty. Throws cli::BadInput.
Subject load_subject(const std::string& model, const std::string& collider);

/// A time in a clip. With no clip, the model is at rest.
struct Moment {
  std::optional<std::size_t> clip;
  float time = 0;

  friend bool operator==(const Moment&, const Moment&) = default;
};

Mesh mesh_at(const Scene&, const Moment&);
/// The frame of each of the collider's nodes. One that the scene lacks stays at rest.
std::vector<Matrix4> frames_at(const Scene&, const SceneCollider&, const Moment&);

}  // namespace nestbox::view
