#include "convex/separation.hpp"

#include <limits>

#include "convex/cores.hpp"
#include "convex/gjk.hpp"
#include "convex/sat.hpp"
#include "math/tolerances.hpp"

namespace nestbox::detail {

namespace {

/// The face counts if it is under the segment's point that is nearest to its plane. Otherwise an
/// edge is nearest.
NearestCores segment_to_triangle(const SegmentCore& segment, const Corners& triangle) {
  const Double3 normal = normal_of(triangle);
  const double height = dot(segment.center - triangle[0], normal), rise = dot(segment.half, normal);
  const double share = clamped(-height / (rise + std::copysign(tiny_speed, rise)), -1, 1);
  const Double3 point = segment.center + segment.half * share;
  const auto within = [&](int i, int j) {
    return dot(cross(triangle[j] - triangle[i], point - triangle[i]), normal);
  };
  if (!is_sliver(triangle) && smallest({within(0, 1), within(1, 2), within(2, 0)}) >= 0) {
    const Double3 between = normal * ((height + rise * share) / length_squared(normal));
    return {between, point - between};
  }
  const auto to_edge = [&](int i, int j) {
    const Double3 half = (triangle[j] - triangle[i]) * 0.5;
    return nearest_points(segment, SegmentCore{triangle[i] + half, half});
  };
  const NearestPoints edges[] = {to_edge(0, 1), to_edge(1, 2), to_edge(2, 0)};
  const NearestPoints& nearest = edges[largest_axis(-Double3{
      edges[0].distance_squared(), edges[1].distance_squared(), edges[2].distance_squared()})];
  return {nearest.on_a - nearest.on_b, nearest.on_b};
}

/// The one place that picks between closed forms and GJK for two parts.
NearestCores nearest_cores(const Convex& a, const Convex& b) {
  if (a.is_point() && b.is_point()) return {a.corners[0] - b.corners[0], b.corners[0]};
  if (a.is_point() && b.is_triangle()) return nearest_to_triangle(a.corners[0], b.corners);
  if (a.is_segment() && b.is_triangle()) {
    // Near zero, only GJK keeps the result perpendicular to what it lies on.
    const NearestCores nearest = segment_to_triangle({a.corners[0], a.spans[0]}, b.corners);
    const double least = touch_tolerance * l1_norm(a.spans[0]),
                 square = length_squared(nearest.between);
    if (square > least * least || square <= noise_of(a, b) * noise_of(a, b)) return nearest;
  }
  return gjk(a, b);
}

/// The core's nearest point. For a sheared box it is only nearly that, but still in the box.
Double3 project_onto(const Convex& part, const Double3& point) {
  if (part.hull != nullptr) return gjk({.corners = {point}}, part).on_b;
  if (part.corner_count > 1) return weighted(part.corners, nearest_weights(point, part.corners));
  Double3 nearest = part.corners[0];
  for (int i = 0; i < part.span_count; ++i) {
    nearest += part.spans[i] *
               clamped_share(dot(point - nearest, part.spans[i]), length_squared(part.spans[i]));
  }
  return nearest;
}

}  // namespace

Separation distance_between(const Convex& a, const Convex& b) {
  const auto [between, on_b] = nearest_cores(a, b);
  const double distance = length(between), radii = a.radius + b.radius;
  if (distance <= noise_of(a, b)) return {-radii, {}, on_b, true};
  const Double3 normal = between * (1 / distance);
  return {distance - radii, normal, on_b + normal * b.radius};
}

Separation separation(const Convex& a, const Convex& b) {
  Separation least = distance_between(a, b);
  if (!least.cores_meet) return least;
  const Translation cores = *penetration_over(a, b, -std::numeric_limits<double>::infinity());
  return {-cores.depth - a.radius - b.radius, cores.normal, least.on_b, true};
}

Double3 touching_point(const Convex& a, const Convex& b, const Double3& normal) {
  const Convex resting = a.moved(normal * -(gap_along(a, b, normal) + a.radius + b.radius));
  // Float rotations leave faces that are meant to lie flat tilted by about this much.
  const double slack = touch_tolerance * (a.magnitude() + b.magnitude());
  // The middle of either, or else a corner.
  for (const Double3& guess : {resting.center(), project_onto(resting, b.center()),
                               resting.support(-normal), b.support(normal)}) {
    const Double3 point = project_onto(b, guess);
    if (length_squared(project_onto(resting, point) - point) <= slack * slack)
      return point + normal * b.radius;
  }
  return nearest_cores(resting, b).on_b + normal * b.radius;
}

}  // namespace nestbox::detail
