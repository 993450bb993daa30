// Whether, and where, a ray touches one triangle.
#pragma once

#include <optional>

#include "math/nearest.hpp"
#include "query/ray/line.hpp"

namespace nestbox::detail {

struct TriangleHit {
  double t, u, v;
  Double3 normal;  // Of any length, even zero, on either side.
};

/// For a ray in the triangle's plane, or a triangle with no area.
std::optional<TriangleHit> hit_edge_on(const Line&, const Corners&, double tolerance);

/// The test of Möller and Trumbore, with each edge moved out by `error`, the most that rounding can
/// move a point. So two triangles always overlap along an edge that they share.
inline std::optional<TriangleHit> hit_triangle(const Line& line, const Corners& triangle,
                                               double error) {
  const Double3 ab = triangle[1] - triangle[0], ac = triangle[2] - triangle[0];
  const Double3 to_a = triangle[0] - line.origin;
  const Double3 normal = cross(ab, ac), moment = cross(to_a, line.direction);
  const double facing = dot(normal, line.direction), sign = std::copysign(1.0, facing);
  const double whole = facing * sign, u = dot(moment, ac) * sign, v = dot(moment, ab) * -sign;

  const double speed = largest(abs(line.direction));
  const double slack = error * speed * largest(abs(ab) + abs(ac));
  if (std::min(std::min(u, v), whole - u - v) < -slack) return std::nullopt;

  // Below this, where the ray crosses the plane is mostly rounding.
  constexpr double edge_on = 16;
  if (whole <= edge_on * slack) [[unlikely]] {
    return hit_edge_on(line, triangle, 4 * edge_on * error);
  }
  const double inverse = 1 / whole, t = dot(normal, to_a) * sign * inverse;
  if (t * speed < -error) return std::nullopt;
  return TriangleHit{t > 0 ? t : 0, u * inverse, v * inverse, normal};
}

}  // namespace nestbox::detail
