#include "convex/sat.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

#include "convex/epa.hpp"
#include "convex/separation.hpp"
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

template <class Axes>
void add_all_axes(const Convex& a, const Convex& b, Axes& axes) {
  any_axis(a, b, [&](const Double3& axis) {
    axes.push_back(axis * (1 / length(axis)));
    return false;
  });
}

[[gnu::noinline]] std::optional<Translation> hull_penetration_over(const Convex& a, const Convex& b,
                                                                   double floor) {
  const Translation least = epa(a, b, floor);
  return least.depth <= floor ? std::nullopt : std::optional(least);
}

}  // namespace

SeparatingAxes::SeparatingAxes(const Convex& a, const Convex& b, const Double3& shift) {
  if (a.hull == nullptr && b.hull == nullptr) {
    add_all_axes(a, b, *this);
    return;
  }
  const Convex moved = a.moved(shift);
  push_back(separation(moved, b).normal);
  for (const Double3& axis : FaceAxes(b, moved)) push_back(axis);
  for (const Double3& axis : FaceAxes(moved, b)) push_back(axis);
}

FaceAxes::FaceAxes(const Convex& part, const Convex& other) {
  if (part.hull == nullptr) {
    add_all_axes({}, part, *this);
    return;
  }
  struct Face {
    Double3 normal;
    double gap;
  };
  FixedVector<Face, capacity> kept;
  const auto is_worse = [](const Face& a, const Face& b) {
    return std::tie(a.gap, a.normal.x, a.normal.y, a.normal.z) <
           std::tie(b.gap, b.normal.x, b.normal.y, b.normal.z);
  };
  double floor = -std::numeric_limits<double>::infinity();
  Double3 witness = other.center();  // Any point of the other part bounds a gap from above.
  const Matrix normals = part.normals_from_cube();
  for (const Polytope::Facet& facet : part.hull->facets) {
    const Double3 normal = unit_or(normals * facet.normal, {});
    const double level = dot(part.from_cube(facet.middle), normal) +
                         (part.span_count > 3 ? std::abs(dot(part.spans[3], normal)) : 0);
    if (normal == Double3{} || dot(witness, normal) - level <= floor) continue;
    witness = other.support(-normal);
    const Face face{normal, dot(witness, normal) - level};
    // The many facets of a curve must not crowd out a flat side.
    Face* rival = std::ranges::find_if(
        kept, [&](const Face& each) { return dot(each.normal, normal) > similar_face_cosine; });
    if (rival == kept.end() && !kept.is_full()) kept.push_back(face);
    if (rival == kept.end()) rival = std::ranges::min_element(kept, is_worse);
    if (is_worse(*rival, face)) *rival = face;
    if (kept.is_full()) floor = std::ranges::min_element(kept, is_worse)->gap;
  }
  while (!kept.empty()) {
    const Face* best = std::ranges::max_element(kept, is_worse);
    push_back(best->normal);
    kept.remove(best - kept.begin());
  }
}

[[gnu::flatten]] std::optional<Translation> penetration_over(const Convex& a, const Convex& b,
                                                             double floor) {
  if (a.hull != nullptr || b.hull != nullptr) return hull_penetration_over(a, b, floor);
  const double noise = gjk_error * (a.magnitude() + b.magnitude());
  Translation least{std::numeric_limits<double>::infinity(), {}};
  const bool is_shallower = any_axis(a, b, [&](const Double3& axis) {
    const Interval of_a = a.project_spans(axis), of_b = b.project_spans(axis);
    const double inverse = 1 / length(axis);
    const double ahead = (of_b.high - of_a.low) * inverse, back = (of_a.high - of_b.low) * inverse;
    if (ahead < least.depth - noise) least = {ahead, axis * inverse};
    if (back < least.depth - noise) least = {back, axis * -inverse};
    return least.depth <= floor;
  });
  return is_shallower ? std::nullopt : std::optional(least);
}

}  // namespace nestbox::detail
