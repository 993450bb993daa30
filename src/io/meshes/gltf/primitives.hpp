// The triangles of one glTF primitive, in the pose that a viewer shows before any animation.
#pragma once

#include <nestbox/mesh.hpp>
#include <span>

#include "io/meshes/gltf/accessors.hpp"
#include "io/meshes/node_transform.hpp"
#include "io/meshes/scene_graph.hpp"

namespace nestbox::detail::gltf {

/// From the JSON alone. A primitive counts as a node, since it takes time even if it is empty.
SceneSize primitive_size(const Field& primitive, const Accessors&);

/// Applies the `weights` of the morph targets and then, unless there are none, the `joints` of a
/// skin. Points and lines give an empty mesh.
Mesh read_primitive(const Field& primitive, const Field& weights,
                    std::span<const NodeTransform> joints, Accessors&);

}  // namespace nestbox::detail::gltf
