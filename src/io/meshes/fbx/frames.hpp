// Where an FBX model is: its pivots, its order of rotation and the way it inherits scale.
#pragma once

#include <string_view>

#include "io/meshes/fbx/records.hpp"
#include "io/meshes/node_transform.hpp"

namespace nestbox::detail::fbx {

/// An object's own properties, and those of the file's template for its kind.
struct Properties {
  const Record &object, &defaults;

  [[nodiscard]] double number(std::string_view name, double usual) const;
  [[nodiscard]] Double3 vector(std::string_view name, const Double3& usual = {}) const;
};

/// A model's place in the scene, and what its children need to find theirs.
struct Frame {
  NodeTransform world{};
  /// The linear part of `world` is this, scaled by `scale`.
  Matrix unscaled{};
  Double3 scale{1, 1, 1};
  /// The share of `scale` that comes from its ancestors.
  Double3 inherited_scale{1, 1, 1};
};

Frame frame_within(const Frame& parent, const Properties& model);

/// Moves a model's meshes, but not its children.
NodeTransform geometric_transform(const Properties& model);

}  // namespace nestbox::detail::fbx
