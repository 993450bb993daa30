// The transform of a node in a scene, which unlike a Transform may shear.
#pragma once

#include <algorithm>
#include <cmath>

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

inline Matrix4 to_matrix4(const NodeTransform& transform) {
  const Vec3 x = to_vec3(transform.linear[0]), y = to_vec3(transform.linear[1]),
             z = to_vec3(transform.linear[2]), t = to_vec3(transform.translation);
  return {x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, t.x, t.y, t.z, 1};
}

inline bool is_finite_frame(const Matrix4& matrix) {
  return std::all_of(matrix.begin(), matrix.end(), [](float x) { return std::isfinite(x); });
}

}  // namespace nestbox::detail
