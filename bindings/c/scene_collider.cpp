#include "scene_collider.hpp"

#include "parts.hpp"

namespace nestbox::c_api {

extern "C" {

NESTBOX_API size_t nestbox_scene_collider_nodes(const nestbox_scene_collider* collider,
                                                nestbox_collider_node* nodes, size_t capacity) {
  if (collider == nullptr) return 0;
  const std::vector<SceneCollider::Node>& all = collider->collider.nodes;
  for (std::size_t i = 0; nodes != nullptr && i < std::min(all.size(), capacity); ++i) {
    nodes[i].name = all[i].name.c_str();
    nodes[i].index = all[i].index;
    std::ranges::copy(all[i].matrix, nodes[i].matrix);
  }
  return all.size();
}

NESTBOX_API size_t nestbox_scene_collider_parts(const nestbox_scene_collider* collider,
                                                nestbox_part* parts, uint32_t* node_of_part,
                                                size_t capacity) {
  if (collider == nullptr) return 0;
  const std::vector<Part>& all = collider->collider.parts;
  for (std::size_t i = 0; i < std::min(all.size(), capacity); ++i) {
    if (parts != nullptr)
      parts[i] = std::visit([](const auto& shape) { return c_part(shape); }, all[i]);
    if (node_of_part != nullptr) node_of_part[i] = collider->collider.node_of_part[i];
  }
  return all.size();
}

NESTBOX_API void nestbox_scene_collider_destroy(nestbox_scene_collider* collider) {
  delete collider;
}

}  // extern "C"
}  // namespace nestbox::c_api
