#include "query/convex/separation.hpp"

#include <limits>

#include "math/tolerances.hpp"
#include "query/convex/ball_cast.hpp"
#include "query/convex/gjk.hpp"

namespace nestbox::detail {
namespace {

/// A gap smaller than this has no direction that can be trusted.
double noise_of(const Convex& a, const Convex& b) {
  return 16 * double_error * (a.magnitude() + b.magnitude());
}

struct Edges {
  std::array<Double3, 4> along;
  int count = 0;

  explicit Edges(const Convex& piece) {
    for (int i = 0; piece.corner_count > 1 && i < 3; ++i) {
      along[count++] = piece.corners[(i + 1) % 3] - piece.corners[i];
    }
    for (int i = 0; i < piece.span_count; ++i) along[count++] = piece.spans[i];
  }
};

}  // namespace

Axes::Axes(const Convex& a, const Convex& b) {
  const Edges of_a(a), of_b(b);
  Double3 longest;
  for (const auto& [piece, edges] : {std::pair(&b, &of_b), std::pair(&a, &of_a)}) {
    for (int i = 0; i < edges->count; ++i) {
      const bool repeats_normal = piece->corner_count > 1 && i == 2;
      for (int j = 0; j < i && !repeats_normal; ++j) add(edges->along[j], edges->along[i]);
      if (length_squared(edges->along[i]) > length_squared(longest)) longest = edges->along[i];
    }
  }
  for (int i = 0; i < of_a.count; ++i) {
    for (int j = 0; j < of_b.count; ++j) add(of_a.along[i], of_b.along[j]);
  }
  if (count_ == 0) axes_[count_++] = perpendicular(longest);
}

void Axes::add(const Double3& edge, const Double3& other) {
  constexpr double parallel = 1e-10;  // The sine below which the direction is off by over 1e-6.
  const Double3 normal = cross(edge, other);
  const double square = length_squared(normal);
  if (square > parallel * parallel * length_squared(edge) * length_squared(other)) {
    axes_[count_++] = normal * (1 / std::sqrt(square));
  }
}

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
  for (const Double3& axis : Axes(a, b)) {
    for (const Double3& normal : {axis, -axis}) {
      const double gap = gap_along(a, b, normal);
      if (gap > least.gap + noise) least.gap = gap, least.normal = normal;
    }
  }
  return least;
}

Double3 touching_point(const Convex& a, const Convex& b, const Double3& normal) {
  const Convex resting = a.moved(normal * -(gap_along(a, b, normal) + a.radius + b.radius));
  const auto nearest_to = [](const Double3& point, const Convex& piece) {
    return nearest_cores({.corners = {point}}, piece);
  };
  // Float rotations leave faces that are meant to lie flat tilted by about this much.
  const double slack = touch_tolerance * (a.magnitude() + b.magnitude());
  for (const Double3& middle : {resting.center(), b.center()}) {
    const Double3 point = nearest_to(nearest_to(middle, resting).on_b, b).on_b;
    if (length(nearest_to(point, resting).between) <= slack) return point + normal * b.radius;
  }
  return nearest_cores(resting, b).on_b + normal * b.radius;
}

// Newton's method. Each step goes up to a plane that parts the two, so it never overshoots, and
// between flat faces it lands exactly.
std::optional<Landing> cast(const Convex& a, const Double3& path, const Convex& b, double max_t,
                            double tolerance) {
  if (a.is_ball() && a.radius > 0 && b.corner_count > 1) {
    const auto first = first_on_line(a.corners[0], a.radius, path, b.corners);
    if (!first || (max_t - first->t) * dot(path, first->touch.normal) > tolerance) {
      return std::nullopt;
    }
    if (first->t > 0 && first->t <= max_t) return first;
  }

  constexpr int max_steps = 48;  // At a graze, each step leaves a quarter of the gap.
  const double arrived = noise_of(a, b) + tolerance * 0x1p-10;
  Landing landing{0, distance_between(a, b)};
  for (int step = 0; step < max_steps && landing.touch.gap > arrived; ++step) {
    const Separation before = landing.touch;
    const double closing = -dot(path, before.normal);
    if (closing <= 0 || before.gap - closing * (max_t - landing.t) > tolerance) return std::nullopt;
    if (landing.t == max_t) break;
    landing.t = std::min(landing.t + before.gap / closing, max_t);
    landing.touch = distance_between(a.moved(path * landing.t), b);
    if (landing.touch.cores_meet || (a.radius + b.radius == 0 && landing.touch.gap <= arrived)) {
      landing.touch.normal = before.normal;
    }
  }
  return landing;
}

}  // namespace nestbox::detail
