#include "view/subject.hpp"

#include <nestbox/io.hpp>

#include "cli/failure.hpp"
#include "math/tessellation.hpp"

namespace nestbox::view {

Subject load_subject(const std::string& model, const std::string& collider) {
  cli::Source source;
  std::string warning;
  try {
    source = cli::load_source(model);
  } catch (const cli::BadInput& error) {
    // A damaged clip is no reason to hide the mesh. Any other fault is thrown again.
    source = cli::load_source(model, {.still = true});
    warning = std::string(error.what()) + "; it is shown at rest";
  }
  Scene& scene = source.scene;
  cli::Geometry file{scene.mesh, source.parts, source.faces, source.on_nodes};
  if (!file.parts.empty()) scene.mesh = detail::mesh_of_parts(file.parts);
  if (!collider.empty()) {
    if (!file.parts.empty())
      throw cli::BadInput(model + ": holds parts; name the mesh first, and then its collider");
    cli::Geometry stored = cli::load_geometry(collider);
    if (stored.parts.empty())
      throw cli::BadInput(collider + ": holds triangles, not a .json or .nbx's parts");
    file.parts = std::move(stored.parts);
    file.on_nodes = std::move(stored.on_nodes);
  }
  const Model exact = cli::take(Model::from_mesh(scene.mesh, {.hollow = true}), model);
  return {model, std::move(file), std::move(scene), exact, warning};
}

Mesh mesh_at(const Scene& scene, const Moment& moment) {
  Mesh mesh = scene.mesh;
  if (moment.clip) scene.pose(*moment.clip, moment.time, {}, mesh.vertices);
  return mesh;
}

std::vector<Matrix4> frames_at(const Scene& scene, const SceneCollider& collider,
                               const Moment& moment) {
  std::vector<Matrix4> bones(scene.nodes.size()), frames;
  if (!moment.clip || !scene.pose(*moment.clip, moment.time, bones, {})) bones.clear();
  for (const SceneCollider::Node& node : collider.nodes)
    frames.push_back(node.index < bones.size() ? bones[node.index] : node.matrix);
  return frames;
}

}  // namespace nestbox::view
