// Whether, and where, a ray touches one triangle.
#pragma once

#include <optional>

#include "math/line.hpp"
#include "math/nearest.hpp"
#include "math/tolerances.hpp"

namespace nestbox::detail {

struct TriangleHit {
  double t, u, v;
  Double3 normal;  // Against the ray, and of any length, even zero.
};

/// For a ray in the triangle's plane, or a triangle with no area.
std::optional<TriangleHit> hit_edge_on(const Line&, Corners triangle, double tolerance);

/// Calls `take(hit)` if there is one, which unlike a std::optional keeps it in registers.
///
/// The test of Möller and Trumbore, with each edge moved out by `error`, the most that rounding can
/// move a point. So two triangles always overlap along an edge that they share.
/// query/ray/ray_lanes-inl.hpp repeats it step for step.
template <class Take>
void hit_triangle(const Line& line, const Corners& triangle, double error, const Take& take) {
  const Double3 ab = triangle[1] - triangle[0], ac = triangle[2] - triangle[0];
  const Double3 to_a = triangle[0] - line.origin;
  const Double3 normal = cross(ab, ac), moment = cross(to_a, line.direction);
  const double approach = dot(normal, line.direction), speed = largest(abs(line.direction));
  const double spread = error * speed * largest(abs(ab) + abs(ac));
  if (!(spread < edge_on_share * std::abs(approach))) [[unlikely]] {
    if (const auto hit = hit_edge_on(line, triangle, 4 / edge_on_share * error)) take(*hit);
    return;
  }

  const double inverse = 1 / approach, slack = spread * std::abs(inverse);
  const double t = dot(normal, to_a) * inverse;
  const double u = dot(moment, ac) * inverse, v = dot(moment, ab) * -inverse;
  if (std::min(std::min(u, v), 1 - u - v) >= -slack && t * speed >= -error) {
    take(TriangleHit{std::max(0.0, t), u, v, normal * -inverse});
  }
}

/// +1 if the x axis passes through the triangle from back to front, and -1 the other way. An edge
/// counts for one of its triangles exactly as it counts against the other, so a line through an
/// edge or a corner is counted once.
inline int turns_about_x(const Corners& triangle) {
  int turns = 0;
  for (int i = 0; i < 3; ++i) {
    const Double3 &a = triangle[i], &b = triangle[(i + 1) % 3];
    const double side = a.y * b.z - a.z * b.y;
    turns += int{a.z <= 0} & int{b.z > 0} & int{side > 0};
    turns -= int{b.z <= 0} & int{a.z > 0} & int{side < 0};
  }
  return turns;
}

}  // namespace nestbox::detail
