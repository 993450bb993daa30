// 3 x 3 matrices in double, and their conversions to and from quaternions.
#pragma once

#include <array>
#include <nestbox/geometry.hpp>

#include "math/vector.hpp"

namespace nestbox::detail {

/// A linear map, held as the images of the three axes: its columns.
struct Matrix {
  std::array<Double3, 3> columns{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

  constexpr const Double3& operator[](int axis) const { return columns[axis]; }
  constexpr Double3& operator[](int axis) { return columns[axis]; }

  [[gnu::always_inline]] friend constexpr Double3 operator*(const Matrix& m, const Double3& v) {
    return m[0] * v.x + m[1] * v.y + m[2] * v.z;
  }
  [[gnu::always_inline]] friend constexpr Matrix operator*(const Matrix& a, const Matrix& b) {
    return {{a * b[0], a * b[1], a * b[2]}};
  }
};

constexpr Matrix transposed(const Matrix& m) {
  return {{{{m[0].x, m[1].x, m[2].x}, {m[0].y, m[1].y, m[2].y}, {m[0].z, m[1].z, m[2].z}}}};
}

/// transposed(m) * v: for a rotation, the way back.
[[gnu::always_inline]] constexpr Double3 transposed_times(const Matrix& m, const Double3& v) {
  return {dot(m[0], v), dot(m[1], v), dot(m[2], v)};
}

/// The map that scales per axis and then applies `m`.
constexpr Matrix scaled(const Matrix& m, const Double3& scale) {
  return {{m[0] * scale.x, m[1] * scale.y, m[2] * scale.z}};
}

/// Half the size of the axis-aligned box around the points m * [-1, 1]^3.
inline Double3 aligned_half_size(const Matrix& m) { return abs(m[0]) + abs(m[1]) + abs(m[2]); }

/// The rotation of a quaternion of any length. In this form a quarter turn has exact zeros.
constexpr Matrix rotation_matrix(double x, double y, double z, double w) {
  const double xx = x * x, yy = y * y, zz = z * z, ww = w * w;
  const double once = 1 / ((xx + yy) + (zz + ww)), twice = 2 * once;
  return {{{{((ww + xx) - (yy + zz)) * once, (x * y + z * w) * twice, (x * z - y * w) * twice},
            {(x * y - z * w) * twice, ((ww + yy) - (xx + zz)) * once, (y * z + x * w) * twice},
            {(x * z + y * w) * twice, (y * z - x * w) * twice, ((ww + zz) - (xx + yy)) * once}}}};
}
constexpr Matrix rotation_matrix(const Quat& q) { return rotation_matrix(q.x, q.y, q.z, q.w); }

/// The unit quaternion of a proper rotation, by Shepperd's method.
inline Quat to_quat(const Matrix& m) {
  const Double3 diagonal{m[0].x, m[1].y, m[2].z};
  const double trace = diagonal.x + diagonal.y + diagonal.z;
  const Double3 skew{m[1].z - m[2].y, m[2].x - m[0].z, m[0].y - m[1].x};
  Double3 vector = skew;
  double scalar = 1 + trace;
  if (const int i = largest_axis(diagonal); diagonal[i] > trace) {
    vector = m[i] + transposed(m)[i];
    vector[i] = 1 + 2 * diagonal[i] - trace;
    scalar = skew[i];
  }
  const double size = std::copysign(std::sqrt(dot(vector, vector) + scalar * scalar), scalar);
  const Vec3 v = to_vec3(vector / size);
  return {v.x, v.y, v.z, static_cast<float>(scalar / size)};
}

}  // namespace nestbox::detail
