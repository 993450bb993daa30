#include "io/colliders/engine_bodies.hpp"

#include "math/node_frames.hpp"

namespace nestbox::detail {

std::string name_of_node(const SceneCollider::Node& node) {
  if (!node.name.empty()) return node.name;
  return node.index == Scene::none ? "node" : "node_" + std::to_string(node.index);
}

EngineCollider collider_for_engines(const SceneCollider& collider, const Double3& axis) {
  std::vector<std::vector<std::size_t>> members(collider.nodes.size());
  for (std::size_t i = 0; i < collider.parts.size(); ++i)
    members[collider.node_of_part[i]].push_back(i);

  EngineCollider result;
  for (std::size_t place = 0; place < members.size(); ++place) {
    if (members[place].empty()) continue;
    const SceneCollider::Node& node = collider.nodes[place];
    const NodeFrame frame = frame_of(node.matrix);
    const Quat rotation = to_quat(rotation_in(frame.linear));
    const NodeFrame stretch{transposed(rotation_matrix(rotation)) * frame.linear};

    std::vector<Part> stretched;
    stretched.reserve(members[place].size());
    for (const std::size_t i : members[place])
      stretched.push_back(carried(collider.parts[i], stretch));
    std::vector<EnginePart> parts = parts_for_engines(stretched, axis);
    for (EnginePart& part : parts) part.index = members[place][part.index];

    if (is_model_frame(node)) {
      result.loose.insert(result.loose.end(), parts.begin(), parts.end());
    } else {
      result.bodies.push_back(
          {name_of_node(node), node.index, to_point(frame.origin), rotation, std::move(parts)});
    }
  }
  return result;
}

std::string UniqueNames::take(const std::string& wanted) {
  std::string name = wanted;
  while (!uses_.try_emplace(name, 1).second) name = wanted + '_' + std::to_string(++uses_[wanted]);
  return name;
}

}  // namespace nestbox::detail
