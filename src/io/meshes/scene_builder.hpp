// Gathers a tree of rigid nodes, and their meshes, into a scene.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <nestbox/scene.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/meshes/mesh_builder.hpp"
#include "io/meshes/readers.hpp"

namespace nestbox::detail {

/// Labels the next `count` triangles.
void label_triangles(Scene&, std::size_t count, std::uint32_t node, std::uint32_t material);

/// Anything but a positive, finite number leaves the unit unknown.
void declare_unit(Scene&, double meters);

/// Each is along an axis. A `front` that is zero or parallel to `up` means the usual one for it.
void declare_axes(Scene&, const Double3& up, const Double3& front = {});

/// If only the mesh is wanted, it keeps nothing else.
class SceneBuilder {
 public:
  explicit SceneBuilder(Wanted wanted) : is_bare_(wanted == Wanted::mesh) {}

  // Names may be in any encoding.
  std::uint32_t add_node(std::string_view name, std::uint32_t parent, const NodeTransform& frame);
  std::uint32_t add_material(std::string_view name);

  struct Instance {
    MeshView mesh;
    /// Tells the file's meshes apart.
    std::size_t id;
    /// From the mesh's own frame to that of its node, or nothing if the node does not place it.
    std::optional<NodeTransform> within_node;
    NodeTransform within_scene;
    /// One for each triangle.
    std::span<const std::uint32_t> materials;
  };
  Result<void> add_instance(std::uint32_t node, const Instance&);

  Result<Scene> finish() &&;

 private:
  bool is_bare_;
  MeshBuilder mesh_;
  Scene scene_;
  /// For each node with meshes, bytes that are equal only if the triangles in its frame are.
  std::map<std::uint32_t, std::string> contents_;
};

}  // namespace nestbox::detail
