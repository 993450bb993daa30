// What one glTF node or skin says of its own place.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "io/meshes/gltf/accessors.hpp"
#include "io/meshes/gltf/rig.hpp"

namespace nestbox::detail::gltf {

NodeTransform local_transform(const Field& node);

/// The same, in the form that tracks change.
Trs local_trs(const Field& node);

/// The default weights of the morph targets of the node's mesh.
Field morph_weights(const Field& node, const Field& meshes);

/// How many copies EXT_mesh_gpu_instancing makes of the node's mesh, if the node has it.
std::optional<std::uint64_t> instance_count(const Field& node, const Accessors&);

/// Each copy's transform within the node. One identity for an ordinary node.
std::vector<NodeTransform> read_instances(const Field& node, Accessors&);

/// There is at least one.
std::vector<Rig::Joint> read_joints(const Field& skin, const Field& nodes, Accessors&);

}  // namespace nestbox::detail::gltf
