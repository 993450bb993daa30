#include "convex/sat.hpp"

#include <limits>

#include "math/tolerances.hpp"

namespace nestbox::detail {

namespace {

struct Edges : FixedVector<Double3, 4> {
  explicit Edges(const Convex& part) {
    for (int i = 0; part.corner_count > 1 && i < 3; ++i)
      push_back(part.corners[(i + 1) % 3] - part.corners[i]);
    for (int i = 0; i < part.span_count; ++i) push_back(part.spans[i]);
  }
};

/// Calls `visit(axis)`, with axes of any length, until it returns true. Returns whether it did.
template <class Visit>
bool any_axis(const Convex& a, const Convex& b, const Visit& visit) {
  const Edges of_a(a), of_b(b);
  bool has_any = false;
  const auto try_pair = [&](const Double3& edge, const Double3& other) {
    const Double3 axis = cross(edge, other);
    if (!(length_squared(axis) >
          parallel_sine * parallel_sine * length_squared(edge) * length_squared(other)))
      return false;
    has_any = true;
    return visit(axis);
  };
  const auto try_faces = [&](const Convex& part, const Edges& edges) {
    for (std::size_t i = 0; i < edges.size(); ++i) {
      const bool repeats_normal = part.corner_count > 1 && i == 2;
      for (std::size_t j = 0; j < i && !repeats_normal; ++j) {
        if (try_pair(edges[j], edges[i])) return true;
      }
    }
    return false;
  };
  if (try_faces(b, of_b) || try_faces(a, of_a)) return true;
  for (const Double3& edge : of_a) {
    for (const Double3& other : of_b) {
      if (try_pair(edge, other)) return true;
    }
  }
  if (has_any) return false;
  Double3 longest;
  for (const Edges* edges : {&of_b, &of_a}) {
    for (const Double3& edge : *edges)
      longest = length_squared(edge) > length_squared(longest) ? edge : longest;
  }
  return visit(perpendicular(longest));
}

}  // namespace

SeparatingAxes::SeparatingAxes(const Convex& a, const Convex& b) {
  any_axis(a, b, [&](const Double3& axis) {
    push_back(axis * (1 / length(axis)));
    return false;
  });
}

[[gnu::flatten]] std::optional<Translation> penetration_over(const Convex& a, const Convex& b,
                                                             double floor) {
  const double noise = gjk_error * (a.magnitude() + b.magnitude());
  Translation least{std::numeric_limits<double>::infinity(), {}};
  const bool is_shallower = any_axis(a, b, [&](const Double3& axis) {
    const Interval of_a = a.project(axis), of_b = b.project(axis);
    const double inverse = 1 / length(axis);
    const double ahead = (of_b.high - of_a.low) * inverse, back = (of_a.high - of_b.low) * inverse;
    if (ahead < least.depth - noise) least = {ahead, axis * inverse};
    if (back < least.depth - noise) least = {back, axis * -inverse};
    return least.depth <= floor;
  });
  return is_shallower ? std::nullopt : std::optional(least);
}

}  // namespace nestbox::detail
