#include "convex/separation.hpp"

#include <limits>

#include "convex/gjk.hpp"
#include "convex/sat.hpp"
#include "math/tolerances.hpp"

namespace nestbox::detail {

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
  const double noise = noise_of(a, b);
  least.gap = -std::numeric_limits<double>::infinity();
  for (const Double3& axis : SeparatingAxes(a, b)) {
    for (const Double3& normal : {axis, -axis}) {
      const double gap = gap_along(a, b, normal);
      if (gap > least.gap + noise) least.gap = gap, least.normal = normal;
    }
  }
  return least;
}

Double3 touching_point(const Convex& a, const Convex& b, const Double3& normal) {
  const Convex resting = a.moved(normal * -(gap_along(a, b, normal) + a.radius + b.radius));
  const auto nearest_to = [](const Double3& point, const Convex& part) {
    return nearest_cores({.corners = {point}}, part);
  };
  // Float rotations leave faces that are meant to lie flat tilted by about this much.
  const double slack = touch_tolerance * (a.magnitude() + b.magnitude());
  for (const Double3& middle : {resting.center(), b.center()}) {
    const Double3 point = nearest_to(nearest_to(middle, resting).on_b, b).on_b;
    if (length(nearest_to(point, resting).between) <= slack) return point + normal * b.radius;
  }
  return nearest_cores(resting, b).on_b + normal * b.radius;
}

}  // namespace nestbox::detail
