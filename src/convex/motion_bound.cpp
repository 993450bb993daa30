// Taylor's theorem: the gap now, its rate now, and a bound on its second derivative.
#include "convex/motion_bound.hpp"

namespace nestbox::detail {
namespace {

/// When gap + rate * t - acceleration * t^2 / 2 first reaches zero, or `horizon` if that is sooner.
double first_root(double gap, double rate, double acceleration, double horizon) {
  gap = std::max(gap, 0.0);
  if (gap + horizon * (rate - acceleration * horizon / 2) >= 0) return horizon;
  const double root = std::sqrt(rate * rate + 2 * acceleration * gap);
  return rate < 0 ? 2 * gap / (root - rate) : (rate + root) / acceleration;
}

/// Follows the mover's corners above a plane that is fixed to the base. The cross products with
/// the normal make a spin about that normal cost nothing.
double safe_time_above(const MovingPart& mover, const MovingPart& base, const Double3& normal,
                       double floor, double horizon) {
  const double level =
      dot(base.convex.support(normal), normal) + base.convex.radius + mover.convex.radius + floor;
  const double speed = length(mover.velocity - base.velocity);
  const double tilt = length(cross(base.spin, normal));
  const double base_spin = length(base.spin), mover_spin = length(mover.spin);
  const double lean =
      std::min(mover_spin, length(cross(mover.spin, normal)) + mover_spin * tilt * horizon);
  const double apart = length(mover.pivot - base.pivot) + speed * horizon;

  double time = horizon;
  mover.convex.each_vertex([&](const Double3& corner) {
    const Double3 arm = corner - mover.pivot;
    const double swing = length(cross(mover.spin, arm));
    const double acceleration =
        tilt * (base_spin * (apart + length(arm)) + 2 * (speed + swing)) + lean * swing;
    const double rate = dot(mover.velocity_at(corner) - base.velocity_at(corner), normal);
    time = first_root(dot(corner, normal) - level, rate, acceleration, time);
  });
  return time;
}

}  // namespace

double safe_time(const MovingPart& a, const MovingPart& b, const Double3& normal, double floor,
                 double horizon) {
  return std::max(safe_time_above(a, b, normal, floor, horizon),
                  safe_time_above(b, a, -normal, floor, horizon));
}

double max_deviation(const MovingPart& mover, const MovingPart& base, const Double3& center,
                     double radius, double time) {
  const double speed = length(mover.velocity - base.velocity);
  const double base_spin = length(base.spin), mover_spin = length(mover.spin);
  const double arm = length(center - mover.pivot) + radius;
  const double apart = length(mover.pivot - base.pivot) + speed * time + arm;
  const double acceleration = base_spin * (base_spin * apart + 2 * (speed + mover_spin * arm)) +
                              mover_spin * mover_spin * arm;
  return time * (length(mover.spin - base.spin) * radius + acceleration * time / 2);
}

}  // namespace nestbox::detail
