// Quaternions in double.
#pragma once

#include "math/rotation.hpp"

namespace nestbox::detail {

struct Quaternion {
  Double3 vector;
  double scalar;

  friend Quaternion operator*(const Quaternion& a, const Quaternion& b) {
    return {b.vector * a.scalar + a.vector * b.scalar + cross(a.vector, b.vector),
            a.scalar * b.scalar - dot(a.vector, b.vector)};
  }
};

inline Quaternion widened(const Quat& q) { return {{q.x, q.y, q.z}, q.w}; }

inline Quaternion conjugate(const Quaternion& q) { return {-q.vector, q.scalar}; }

/// Rotates by a quaternion of any length but zero. For a vector or two it is quicker than a matrix.
[[gnu::always_inline]] inline Double3 rotate(const Quaternion& q, const Double3& v) {
  const Double3 across = cross(q.vector, v);
  const double twice = 2 / (length_squared(q.vector) + q.scalar * q.scalar);
  return v + (cross(q.vector, across) + across * q.scalar) * twice;
}

inline Quaternion quaternion_of(const Double3& rotation) {
  const double angle = length(rotation);
  if (angle == 0) return {{}, 1};
  const SineCosine half = sine_cosine(angle / 2);
  return {rotation * (half.sine / angle), half.cosine};
}

}  // namespace nestbox::detail
