#include "io/meshes/obj_groups.hpp"

#include "io/meshes/scene_builder.hpp"
#include "text/printing.hpp"
#include "text/text.hpp"

namespace nestbox::detail {

void ObjGroups::note(std::string_view keyword, std::string_view name, std::size_t triangles) {
  const bool is_object = is_keyword(keyword, "o"), is_group = is_keyword(keyword, "g");
  if (!is_object && !is_group && !is_keyword(keyword, "usemtl")) return;
  label_up_to(triangles);
  if (is_object) group_.clear();
  (is_object ? object_ : is_group ? group_ : material_) = name;
}

std::uint32_t ObjGroups::node_named(const std::string& name, std::uint32_t parent) {
  const auto [entry, is_new] =
      nodes_.try_emplace({parent, name}, static_cast<std::uint32_t>(nodes_.size()));
  if (is_new) scene_.nodes.push_back({plain_name(name), parent});
  return entry->second;
}

void ObjGroups::label_up_to(std::size_t triangles) {
  const std::size_t count = triangles - scene_.node_of_triangle.size();
  if (count == 0) return;
  std::uint32_t node = node_named(object_.empty() ? group_ : object_, Scene::none);
  if (!object_.empty() && !group_.empty() && group_ != object_) node = node_named(group_, node);
  scene_.nodes[node].mesh = node;

  std::uint32_t material = Scene::none;
  if (!material_.empty()) {
    const auto [entry, is_new] =
        materials_.try_emplace(material_, static_cast<std::uint32_t>(materials_.size()));
    if (is_new) scene_.materials.push_back(plain_name(material_));
    material = entry->second;
  }
  label_triangles(scene_, count, node, material);
}

Scene ObjGroups::finish(Mesh mesh) && {
  label_up_to(mesh.triangles.size());
  // A vertex that several nodes share goes to the first.
  scene_.bone_of_vertex.assign(mesh.vertices.size(), 0);
  for (std::size_t i = mesh.triangles.size(); i-- > 0;) {
    for (const std::uint32_t vertex : mesh.triangles[i]) {
      scene_.bone_of_vertex[vertex] = scene_.node_of_triangle[i];
    }
  }
  scene_.mesh = std::move(mesh);
  return std::move(scene_);
}

}  // namespace nestbox::detail
