#include "query/internal_edges.hpp"

#include "convex/sat.hpp"
#include "query/containment.hpp"

namespace nestbox::detail {

bool leans_over_internal_edge(const Corners& triangle, FaceFlags flags, bool is_mirrored,
                              const Double3& normal) {
  const Double3 face = normal_of(triangle);
  const bool is_front = (dot(face, normal) > 0) != is_mirrored;
  for (int i = 0; i < 3; ++i) {
    if (!flags.is_internal(i, is_front ? FaceSide::front : FaceSide::back)) continue;
    const Double3 edge = triangle[(i + 1) % 3] - triangle[i], outward = cross(edge, face);
    const double along = dot(edge, normal), lean = dot(outward, normal);
    if (along * along <= sliver_square * length_squared(edge) && lean > 0 &&
        lean * lean > 2 * (1 - face_normal_cosine) * length_squared(outward))
      return true;
  }
  return false;
}

Probe::Probe(double tolerance, double size, const Convex& a, const Convex& b, double slack)
    : clearance(slack + 2 * tolerance + touch_tolerance * (a.magnitude() + b.magnitude())),
      radius(std::max(probe_size * size, probe_clearances * clearance)) {}

bool is_exposed(const Pair& pair, const Convex& a, const Convex& b, const Double3& normal,
                double slack) {
  const Probe probe(pair.tolerance(), pair.smaller().size, a, b, slack);
  const Double3 on_b = touching_point(a, b, normal), on_a = on_b + normal * gap_along(a, b, normal);
  return (pair.b.model == nullptr || is_clear(pair.b, probe.center(on_b, normal), probe.radius)) &&
         (pair.a.model == nullptr ||
          is_clear(pair.a, pair.to_a(probe.center(on_a, -normal)), probe.radius));
}

bool slips_between_triangles(const Pair& pair, const Convex& a, const Convex& b,
                             const Double3& normal, const Skin& skin) {
  const auto could_slip = [&](const Posed& shape, const Convex& part, const Posed& solid,
                              const Convex& triangle) {
    if (shape.is_solid_mesh() || !solid.is_solid_mesh()) return false;
    const auto [low, high] = part.project(normal);
    return high - low + part.radius <= 2 * skin.depth &&
           std::abs(dot(unit_or(normal_of(triangle.corners), {}), normal)) < face_normal_cosine;
  };
  const bool into_b = could_slip(pair.a, a, pair.b, b);
  if (!into_b && !could_slip(pair.b, b, pair.a, a)) return false;
  const Probe probe(pair.tolerance(), pair.smaller().size, a, b, 2 * skin.depth);
  const Double3 point = touching_point(a, b, normal);
  return into_b ? !is_clear(pair.b, probe.center(point, normal), probe.radius)
                : !is_clear(pair.a, pair.to_a(probe.center(point, -normal)), probe.radius);
}

bool leads_inward(const Pair& pair, const Convex& a, const Convex& b, const Double3& normal) {
  return !is_exposed(pair, a, b, normal) && is_exposed(pair, a, b, -normal);
}

Double3 exposed_normal(const Pair& pair, const Convex& a, const Convex& b,
                       const Double3& first_choice, const Double3& velocity, const Skin& skin) {
  std::optional<Double3> covered;
  const auto will_do = [&](const Double3& normal) {
    if (normal == Double3{} || (velocity != Double3{} && dot(normal, velocity) >= 0) ||
        gap_along(a, b, normal) < -(skin.depth + skin.margin)) {
      return false;
    }
    covered = covered.value_or(normal);
    return pair.b.model == nullptr || is_exposed(pair, a, b, normal);
  };
  if (will_do(first_choice)) return first_choice;
  for (const Double3& axis : SeparatingAxes(a, b)) {
    if (will_do(axis)) return axis;
    if (will_do(-axis)) return -axis;
  }
  return covered.value_or(unit_or(first_choice, unit_or(-velocity, {0, 1, 0})));
}

}  // namespace nestbox::detail
