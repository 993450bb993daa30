// The triangles of one glTF primitive, and what moves its vertices.
#pragma once

#include <cstdint>
#include <nestbox/mesh.hpp>
#include <span>
#include <vector>

#include "io/meshes/gltf/accessors.hpp"
#include "io/meshes/gltf/rig.hpp"
#include "io/meshes/node_transform.hpp"
#include "io/meshes/scene_graph.hpp"

namespace nestbox::detail::gltf {

/// From the JSON alone. A primitive counts as a node, since it takes time even if it is empty.
SceneSize primitive_size(const Field& primitive, const Accessors&);

class Primitive {
 public:
  /// `weights` are those of the morph targets, and `joints` those of the skin, if there is one.
  Primitive(const Field& primitive, const Field& weights, std::span<const NodeTransform> joints,
            Accessors&);

  /// In the pose that a viewer shows before any animation. Empty for points and lines.
  [[nodiscard]] const Mesh& at_rest() const { return mesh_; }

  /// For each vertex of a skinned primitive, the joint with the greatest weight.
  [[nodiscard]] std::vector<std::uint32_t> main_joints() const;

  /// Unless `keep_morphs`, the morph targets are applied for good, at their default weights.
  [[nodiscard]] BoundShape bound_shape(bool keep_morphs, Accessors&, AnimationBudget&) const;

 private:
  struct Morph {
    Accessor offsets;
    double weight;
  };
  struct InfluenceSet {
    Accessor joints, weights;
  };

  void read_deformation(const Field& weights, Accessors&);
  [[nodiscard]] Double3 morphed(std::size_t row) const;
  [[nodiscard]] Double3 skinned(const Double3& position, std::size_t row) const;
  template <class Visit>
  double visit_influences(std::size_t row, Visit) const;
  void append_influences(std::size_t row, std::vector<BoundShape::Influence>&) const;
  [[nodiscard]] std::vector<BoundShape::Offset> read_offsets(const Field& index, Accessors&) const;

  Field primitive_;
  std::span<const NodeTransform> joints_;
  Accessor positions_{};
  /// Of the accessors, for each vertex.
  std::vector<std::uint32_t> rows_;
  std::vector<Morph> morphs_;
  std::vector<InfluenceSet> sets_;
  Mesh mesh_;
};

}  // namespace nestbox::detail::gltf
