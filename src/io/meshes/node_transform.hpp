// The transform of a node in a scene, which unlike a Transform may shear.
#pragma once

#include "math/matrix.hpp"

namespace nestbox::detail {

struct NodeTransform {
  Matrix linear;
  Double3 translation;

  [[nodiscard]] bool mirrors() const { return dot(linear[0], cross(linear[1], linear[2])) < 0; }

  friend Double3 operator*(const NodeTransform& t, const Double3& point) {
    return t.linear * point + t.translation;
  }
  friend NodeTransform operator*(const NodeTransform& parent, const NodeTransform& child) {
    return {parent.linear * child.linear, parent * child.translation};
  }
};

}  // namespace nestbox::detail
