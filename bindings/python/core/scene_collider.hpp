// A SceneCollider, as it passes to and from Python.
#pragma once

#include <nestbox/scene.hpp>

#include "assets.hpp"

namespace nestbox::python {

/// The members of SceneCollider, and of each of its nodes.
using ColliderNodeTuple = std::tuple<std::string, std::optional<std::uint32_t>, Matrix4>;
using SceneColliderTuple = std::tuple<std::vector<ColliderNodeTuple>, std::vector<NamedPart>,
                                      std::vector<std::uint32_t>, std::size_t>;

inline SceneCollider scene_collider_from(const SceneColliderTuple& given) {
  const auto& [nodes, parts, node_of_part, faces] = given;
  SceneCollider collider{{}, parts_from(parts), node_of_part, faces};
  for (const auto& [name, index, matrix] : nodes)
    collider.nodes.push_back({name, index.value_or(Scene::none), matrix});
  return collider;
}

inline py::tuple tuple_from(const SceneCollider& collider) {
  py::list nodes;
  for (const auto& [name, index, matrix] : collider.nodes) {
    // An OBJ or FBX file may give a name in any encoding.
    nodes.append(py::make_tuple(py::bytes(name).attr("decode")("utf-8", "replace"),
                                index != Scene::none ? std::optional(index) : std::nullopt,
                                matrix));
  }
  return py::make_tuple(nodes, named_parts(collider.parts), collider.node_of_part, collider.faces);
}

}  // namespace nestbox::python
