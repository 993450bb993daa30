// Nearest points on segments and triangles, degenerate ones included.
#pragma once

#include <array>

#include "math/tolerances.hpp"
#include "math/vector.hpp"

namespace nestbox::detail {

using Corners = std::array<Double3, 3>;

/// Twice the area long.
inline Double3 normal_of(const Corners& triangle) {
  return cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
}

/// Whether the triangle is so thin that its normal is noise.
inline bool is_sliver(const Corners& triangle) {
  const double span =
      length_squared(triangle[1] - triangle[0]) + length_squared(triangle[2] - triangle[0]);
  return !(length_squared(normal_of(triangle)) > sliver_square * span * span);
}

inline Double3 centroid(const Corners& triangle) {
  return (triangle[0] + triangle[1] + triangle[2]) / 3;
}

/// How far along the segment from `a` to `b` its point nearest to `point` lies, in [0, 1].
inline double share_along_segment(const Double3& point, const Double3& a, const Double3& b) {
  const double along = dot(point - a, b - a), whole = length_squared(b - a);
  return along <= 0 ? 0 : along >= whole ? 1 : along / whole;
}

inline Double3 nearest_on_segment(const Double3& point, const Double3& a, const Double3& b) {
  return a + (b - a) * share_along_segment(point, a, b);
}

/// The weights of the three corners that give the triangle's point nearest to `point`.
Double3 nearest_weights(const Double3& point, const Corners& triangle);

inline Double3 weighted(const Corners& corners, const Double3& weights) {
  return corners[0] * weights.x + corners[1] * weights.y + corners[2] * weights.z;
}

inline double distance_to_triangle(const Double3& point, const Corners& triangle) {
  return length(weighted(triangle, nearest_weights(point, triangle)) - point);
}

}  // namespace nestbox::detail
