// What a Scene has beyond its mesh, gathered as the reader walks a glTF file.
#pragma once

#include <cstdint>
#include <map>
#include <nestbox/scene.hpp>
#include <span>
#include <vector>

#include "io/meshes/gltf/primitives.hpp"
#include "io/meshes/gltf/rig.hpp"

namespace nestbox::detail::gltf {

class Describer {
 public:
  /// `nodes` are the file's, and form no cycle. Without clips it refuses no file.
  Describer(const Field& document, std::vector<Rig::Node> nodes, bool with_clips, Accessors&);

  /// The scene's node for a visit to the file's node `source`, from the scene's node `parent`.
  std::uint32_t visit(std::uint32_t source, std::uint32_t parent);

  /// Returns the scene's node for each instance of the node's mesh.
  std::vector<std::uint32_t> add_mesh(std::uint32_t node, std::span<const NodeTransform> instances);

  /// Follows the primitive's instances into the mesh. `joints` is empty unless it is skinned.
  void add_primitive(const Field&, const Primitive&, std::uint32_t source,
                     std::span<const std::uint32_t> owners, std::span<const Rig::Joint> joints);

  Scene finish(Mesh) &&;

 private:
  void read_animation();
  void read_skins();
  std::uint32_t add_node(const Rig::Node&, std::string name);

  Field document_, nodes_;
  Accessors& accessors_;
  AnimationBudget budget_;
  Scene scene_;
  Rig rig_;
  std::vector<bool> is_visited_, has_weight_track_;
  std::map<std::uint64_t, std::uint32_t> number_of_rigid_mesh_;
  std::uint32_t mesh_count_ = 0;
};

}  // namespace nestbox::detail::gltf
