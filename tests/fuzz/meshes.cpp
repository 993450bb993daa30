#include <cmath>
#include <vector>

#include "io/meshes/assimp/guards.hpp"
#include "io/meshes/readers.hpp"
#include "math/vector.hpp"
#include "targets.hpp"

namespace fuzz {
namespace {

using nestbox::Scene;
using nestbox::detail::Wanted;

bool is_sound_mesh(const nestbox::Result<nestbox::Mesh>& mesh) {
  if (!is_accepted(mesh)) return false;
  require(!mesh->triangles.empty(), "a mesh has a triangle");
  for (const nestbox::Vec3& vertex : mesh->vertices) {
    require(nestbox::detail::is_finite(vertex), "vertices are finite");
  }
  for (const auto& [a, b, c] : mesh->triangles) {
    require(std::max({a, b, c}) < mesh->vertices.size(), "indices are in range");
  }
  return true;
}

bool all_below(const std::vector<std::uint32_t>& indices, std::size_t count, bool or_none = false) {
  return std::all_of(indices.begin(), indices.end(), [&](std::uint32_t index) {
    return index < count || (or_none && index == Scene::none);
  });
}

void check_scene(const Scene& scene, const nestbox::Mesh& mesh) {
  require(scene.mesh.triangles == mesh.triangles && scene.mesh.vertices == mesh.vertices,
          "a scene has the triangles of read_mesh");
  if (scene.nodes.empty()) return;  // read_scene gives it one.
  require(scene.node_of_triangle.size() == mesh.triangles.size() &&
              scene.material_of_triangle.size() == mesh.triangles.size() &&
              scene.bone_of_vertex.size() == mesh.vertices.size(),
          "every triangle and vertex has its labels");
  require(all_below(scene.node_of_triangle, scene.nodes.size()) &&
              all_below(scene.bone_of_vertex, scene.nodes.size()) &&
              all_below(scene.material_of_triangle, scene.materials.size(), true),
          "labels are in range");
  for (const Scene::Node& node : scene.nodes) {
    require(node.parent < scene.nodes.size() || node.parent == Scene::none, "parents are in range");
  }

  std::vector<nestbox::Matrix4> bones(scene.nodes.size());
  std::vector<nestbox::Vec3> vertices(mesh.vertices.size());
  for (std::size_t clip = 0; clip < scene.clips.size(); ++clip) {
    const float duration = scene.clips[clip].duration;
    require(duration >= 0 && std::isfinite(duration), "a clip has a duration");
    for (const float share : {0.0F, 0.3F, 0.5F, 1.0F}) {
      if (!scene.pose(clip, share * duration, bones, vertices)) continue;
      for (const nestbox::Vec3& vertex : vertices) {
        require(nestbox::detail::is_finite(vertex), "posed vertices are finite");
      }
    }
  }
}

/// Returns whether it was taken with its clips.
template <class Read>
bool is_sound_model(Read read) {
  const auto bare = read(Wanted::mesh), still = read(Wanted::still_scene);
  const auto animated = read(Wanted::animated_scene);
  require(is_accepted(bare) == is_accepted(still), "a still scene is read if its mesh is");
  require(bare || !animated, "a scene is refused if its mesh is");
  if (!bare) return false;
  is_sound_mesh(bare->mesh);
  check_scene(*still, bare->mesh);
  if (animated) check_scene(*animated, bare->mesh);
  return is_accepted(animated);
}

}  // namespace

bool obj(std::string_view bytes) {
  return is_sound_model(
      [&](Wanted wanted) { return nestbox::detail::read_obj(std::string(bytes), wanted); });
}
bool fbx(std::string_view bytes) {
  return is_sound_model(
      [&](Wanted wanted) { return nestbox::detail::read_fbx(std::string(bytes), wanted); });
}
bool stl(std::string_view bytes) {
  return is_sound_mesh(nestbox::detail::read_stl(std::string(bytes)));
}
bool ply(std::string_view bytes) {
  return is_sound_mesh(nestbox::detail::read_ply(std::string(bytes)));
}

/// The file stands in for each of its own external buffers.
bool gltf(std::string_view bytes) {
  const auto load = [&](const std::string&, std::uint64_t size) {
    return std::string(bytes.substr(0, size));
  };
  return is_sound_model(
      [&](Wanted wanted) { return nestbox::detail::read_gltf(bytes, load, wanted); });
}

#if NESTBOX_ASSIMP
/// Only what comes before Assimp, which is not proof against a fuzzer.
bool collada(std::string_view bytes) {
  const auto checked = nestbox::detail::checked_collada(bytes);
  require(!checked || checked->document.starts_with("<COLLADA"), "a document is handed over");
  return is_accepted(checked);
}
#endif

}  // namespace fuzz
