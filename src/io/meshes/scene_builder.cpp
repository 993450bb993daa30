#include "io/meshes/scene_builder.hpp"

#include <cmath>
#include <utility>

#include "text/printing.hpp"

namespace nestbox::detail {

void label_triangles(Scene& scene, std::size_t count, std::uint32_t node, std::uint32_t material) {
  scene.node_of_triangle.insert(scene.node_of_triangle.end(), count, node);
  scene.material_of_triangle.insert(scene.material_of_triangle.end(), count, material);
}

void declare_unit(Scene& scene, double meters) {
  if (meters > 0 && std::isfinite(meters)) scene.meters_per_unit = meters;
}

void declare_axes(Scene& scene, const Double3& up, const Double3& front) {
  scene.up = up.x != 0 ? Scene::Up::x : up.y != 0 ? Scene::Up::y : Scene::Up::z;
  const Double3 usual_front = up.z != 0 ? Double3(0, -1, 0) : Double3(0, 0, 1);
  const Double3 z = cross(up, front) != Double3() ? front : usual_front;
  scene.to_y_up = to_matrix4({transposed({{cross(up, z), up, z}}), {}});
}

std::uint32_t SceneBuilder::add_node(std::string_view name, std::uint32_t parent,
                                     const NodeTransform& frame) {
  if (is_bare_) return Scene::none;
  scene_.nodes.push_back({plain_name(name), parent, to_matrix4(frame)});
  return static_cast<std::uint32_t>(scene_.nodes.size() - 1);
}

std::uint32_t SceneBuilder::add_material(std::string_view name) {
  scene_.materials.push_back(plain_name(name));
  return static_cast<std::uint32_t>(scene_.materials.size() - 1);
}

Result<void> SceneBuilder::add_instance(std::uint32_t node, const Instance& instance) {
  if (auto done = mesh_.add_instance(instance.mesh, instance.within_scene); !done) return done;
  if (is_bare_ || instance.mesh.triangles.empty()) return {};
  scene_.node_of_triangle.resize(mesh_.triangle_count(), node);
  scene_.material_of_triangle.insert(scene_.material_of_triangle.end(), instance.materials.begin(),
                                     instance.materials.end());
  scene_.bone_of_vertex.resize(mesh_.vertex_count(), node);

  std::string& contents = contents_[node];
  const Matrix4 offset = to_matrix4(instance.within_node.value_or(NodeTransform()));
  append(contents, std::to_string(instance.id),
         instance.within_node ? "" : "@" + std::to_string(node), ":",
         std::string_view(reinterpret_cast<const char*>(offset.data()), sizeof offset));
  return {};
}

Result<Scene> SceneBuilder::finish() && {
  auto mesh = std::move(mesh_).finish();
  if (!mesh) return mesh.error();
  scene_.mesh = std::move(*mesh);
  std::map<std::string_view, std::uint32_t> numbers;
  for (const auto& [node, contents] : contents_) {
    const auto next = static_cast<std::uint32_t>(numbers.size());
    scene_.nodes[node].mesh = numbers.try_emplace(contents, next).first->second;
  }
  return std::move(scene_);
}

}  // namespace nestbox::detail
