#include "loading.hpp"

#include <algorithm>

#include "failure.hpp"
#include "math/node_frames.hpp"
#include "text/text.hpp"

namespace nestbox::cli {
namespace {

Scene scene_of_one_node(Mesh mesh) {
  if (mesh.triangles.empty()) return {};
  Scene scene{.mesh = std::move(mesh), .nodes = std::vector<Scene::Node>(1)};
  scene.node_of_triangle.resize(scene.mesh.triangles.size());
  scene.material_of_triangle.resize(scene.mesh.triangles.size(), Scene::none);
  scene.bone_of_vertex.resize(scene.mesh.vertices.size());
  return scene;
}

Source load_baked(const std::string& path) {
  const auto [model, faces] = take(read_collider(path));
  Source source{.path = path,
                .scene = scene_of_one_node(model.mesh()),
                .parts = {model.parts().begin(), model.parts().end()},
                .faces = faces,
                .stored = model};
  if (ending_of(path) == ".json") {
    SceneCollider collider = take(read_scene_collider(path));
    if (detail::has_nodes(collider)) source.on_nodes = std::move(collider);
  }
  return source;
}

}  // namespace

std::string ending_of(const std::string& path) {
  std::string ending = std::filesystem::path(path).extension().string();
  std::ranges::transform(ending, ending.begin(), detail::to_lower);
  return ending;
}

bool is_baked(const std::string& path) {
  const Result<ColliderFormat> format = collider_format(path);
  return format && (*format == ColliderFormat::json || *format == ColliderFormat::nbx);
}

Collider load_model(const std::string& path, const MeshOptions& options) {
  if (!is_baked(path)) {
    const Mesh mesh = take(read_mesh(path));
    return {take(Model::from_mesh(mesh, options), path), mesh.triangles.size()};
  }
  if (!options.hollow) return take(read_collider(path));
  const Source source = load_baked(path);
  return {source.model(options), source.faces};
}

Geometry load_geometry(const std::string& path) {
  Source source = load_source(path, {.still = true});
  return {std::move(source.scene.mesh), std::move(source.parts), source.faces,
          std::move(source.on_nodes)};
}

Model Source::model(const MeshOptions& options) const {
  if (stored && !options.hollow) return *stored;
  if (!parts.empty())
    throw BadInput(path + ": holds parts, which are always solid; --hollow is for triangles");
  return take(Model::from_mesh(scene.mesh, options), path);
}

Source load_source(const std::string& path, const SceneOptions& options) {
  if (is_baked(path)) return load_baked(path);
  Source source{.path = path, .scene = take(read_scene(path, options))};
  source.faces = source.scene.mesh.triangles.size();
  return source;
}

}  // namespace nestbox::cli
