#include "convex/cast.hpp"

#include "convex/sphere_cast.hpp"
#include "math/tolerances.hpp"

namespace nestbox::detail {

// Newton's method. Each step goes up to a separating plane, so it never overshoots, and
// between flat faces it lands exactly.
std::optional<CastHit> cast(const Convex& a, const Double3& path, const Convex& b, double max_t,
                            double tolerance) {
  if (a.is_point() && a.radius > 0 && b.corner_count > 1) {
    const auto first = cast_sphere(a.corners[0], a.radius, path, b.corners);
    if (!first || (max_t - first->t) * dot(path, first->touch.normal) > tolerance) {
      return std::nullopt;
    }
    if (first->t > 0 && first->t <= max_t) return first;
  }

  constexpr int max_steps = 48;  // At a graze, each step leaves a quarter of the gap.
  const double arrived = noise_of(a, b) + tolerance * cast_arrival;
  CastHit hit{0, distance_between(a, b)};
  for (int step = 0; step < max_steps && hit.touch.gap > arrived; ++step) {
    const Separation before = hit.touch;
    const double closing = -dot(path, before.normal);
    if (closing <= 0 || before.gap - closing * (max_t - hit.t) > tolerance) return std::nullopt;
    if (hit.t == max_t) break;
    hit.t = std::min(hit.t + before.gap / closing, max_t);
    hit.touch = distance_between(a.moved(path * hit.t), b);
    if (hit.touch.cores_meet || (a.radius + b.radius == 0 && hit.touch.gap <= arrived)) {
      hit.touch.normal = before.normal;
    }
  }
  return hit;
}

}  // namespace nestbox::detail
