// What a Model is, behind its handle.
#pragma once

#include <nestbox/shape.hpp>
#include <optional>
#include <vector>

#include "bvh/bvh.hpp"
#include "math/oriented_box.hpp"
#include "model/anchors.hpp"
#include "model/face_flags.hpp"
#include "model/hill_climb.hpp"
#include "model/interior.hpp"
#include "model/internal_edges.hpp"
#include "model/solids.hpp"

namespace nestbox::detail {

/// `solids` are convex parts that are not all boxes.
enum class ModelKind { boxes, solids, mesh };

struct ModelData {
  ModelKind kind = ModelKind::mesh;
  Aabb aabb;
  double reach = 0;           // The largest coordinate.
  Double3 middle, half_size;  // Of the AABB.
  double radius = 0;          // Half its diagonal.
  std::uint32_t part_count = 0;
  Box bound;
  Anchors anchors;
  /// One part, or a solid, closed mesh of one component that is convex to within the tolerance.
  bool is_convex = false;

  // For a mesh.
  TriangleBvh triangles;
  std::vector<FaceFlags> flags;  // In the caller's order. A height field keeps none.
  bool hollow = false, one_sided = false;
  std::optional<Interior> interior;             // Absent if the mesh has no inside.
  std::shared_ptr<const HillClimb> hill_climb;  // If it is convex.
  /// If it deforms. Its `flags` then only say which faces are flipped.
  std::shared_ptr<const Adjacency> adjacency;

  // For boxes and solids. The lists are in the caller's order, and empty for parts on bones.
  double least_half_size = infinity;  // Of any box.
  BoxBvh box_tree;
  std::vector<Box> given_boxes;    // Empty for solids.
  std::vector<OrientedBox> boxes;  // The parts themselves, or a box around each solid.
  std::vector<Part> given_parts;
  Solids solids;

  /// Returns `visit(tree)` for the tree of this kind of model.
  template <class Visit>
  [[gnu::always_inline]] auto with_tree(const Visit& visit) const {
    switch (kind) {
      case ModelKind::boxes:
      case ModelKind::solids: return visit(box_tree);
      case ModelKind::mesh: break;
    }
    return visit(triangles);
  }

  [[nodiscard]] bool is_mesh() const { return kind == ModelKind::mesh; }
  [[nodiscard]] bool has_solids() const { return kind == ModelKind::solids; }
  [[nodiscard]] bool has_round_parts() const { return solids.roundness() > 0; }
  /// Only round parts mind unequal scales.
  [[nodiscard]] Double3 stretch_under(const Double3& scale) const {
    return has_round_parts() ? stretch_of(scale) : no_stretch;
  }
  /// How far the parts may reach beyond their boxes, once those are scaled.
  [[nodiscard]] double swell(const Double3& scale) const {
    return has_round_parts() ? solids.roundness() * (largest(abs(scale)) - smallest(abs(scale)))
                             : 0;
  }
  /// For a mesh, by the caller's index.
  [[nodiscard]] FaceFlags face_flags(std::uint32_t part) const {
    if (adjacency) return find_internal_edges(triangles, *adjacency, part, flags[part]);
    if (!triangles.is_field()) return flags[part];
    return find_internal_edges(triangles.triangle(triangles.slot(part)),
                               triangles.field.neighbors(part));
  }
  [[nodiscard]] double tolerance() const { return touch_tolerance * radius; }
  [[nodiscard]] Double3 margin(const OrientedBox& box) const { return box.margin(half_size); }

  /// A quick test that rules out most points, NaN among them.
  [[nodiscard]] bool may_contain(const Double3& point) const {
    return is_near(point, culling_pad * reach);
  }
  [[nodiscard]] bool is_near(const Double3& point, double pad) const {
    const Double3 beyond = max(aabb.least() - point, point - aabb.most());
    return (int{beyond.x <= pad} & int{beyond.y <= pad} & int{beyond.z <= pad}) != 0;
  }
};

/// The core's way into the private parts of the public types.
struct Access {
  static const ModelData& data(const Model& model) { return *model.data_; }
  static const ModelData& data(const Instance& instance) { return *instance.model_; }
  static Instance instance(const ModelData& model, const Transform& pose) { return {&model, pose}; }
  /// An animated model may have all of its parts switched off.
  static bool is_valid(const Instance& instance) {
    return instance.valid_ && instance.model_->part_count != 0;
  }
  static const auto& to_model(const Instance& instance) { return instance.to_model_; }
  static const auto& held(const Shape& shape) { return shape.held_; }

  /// The map that takes the model's normals to the world's.
  static Matrix normal_map(const Instance& instance) {
    const auto& [x, y, z] = instance.to_model_;
    return {{{{x[0], y[0], z[0]}, {x[1], y[1], z[1]}, {x[2], y[2], z[2]}}}};
  }
  static Double3 point_to_model(const Instance& instance, const Double3& point) {
    return transposed_times(normal_map(instance), point - instance.transform_.position);
  }
};

}  // namespace nestbox::detail
