// Taylor's theorem: the gap now, its rate now, and a bound on its second derivative.
#include "convex/motion_bound.hpp"

namespace nestbox::detail {
namespace {

/// Below this sine, the plane along two edges turns too fast to be of use.
constexpr double least_crossing_sine = 1e-3;

/// When gap + rate * t - acceleration * t^2 / 2 first reaches zero, or `horizon` if that is sooner.
double first_root(double gap, double rate, double acceleration, double horizon) {
  gap = std::max(gap, 0.0);
  if (gap + horizon * (rate - acceleration * horizon / 2) >= 0) return horizon;
  const double root = std::sqrt(rate * rate + 2 * acceleration * gap);
  return rate < 0 ? 2 * gap / (root - rate) : (rate + root) / acceleration;
}

/// Bounds the second derivative of a point's height above a plane that is fixed to the base. The
/// cross products with the normal make a spin about that normal cost nothing.
class AccelerationBound {
 public:
  AccelerationBound(const MovingPart& mover, const MovingPart& base, const Double3& normal,
                    double horizon) {
    const double speed = length(mover.velocity - base.velocity);
    const double tilt = length(cross(base.spin, normal));
    const double base_spin = length(base.spin), mover_spin = length(mover.spin);
    const double lean =
        std::min(mover_spin, length(cross(mover.spin, normal)) + mover_spin * tilt * horizon);
    const double apart = length(mover.pivot - base.pivot) + speed * horizon;
    at_pivot_ = tilt * (base_spin * apart + 2 * speed);
    per_arm_ = tilt * base_spin;
    per_swing_ = 2 * tilt + lean;
  }

  /// For a point that is `arm` from the mover's pivot, and goes around it at the speed `swing`.
  [[nodiscard]] double at(double arm, double swing) const {
    return at_pivot_ + per_arm_ * arm + per_swing_ * swing;
  }

 private:
  double at_pivot_, per_arm_, per_swing_;
};

/// Follows the mover's corners above a plane that is fixed to the base.
double safe_time_above(const MovingPart& mover, const MovingPart& base, const Double3& normal,
                       double floor, double horizon) {
  const double level =
      dot(base.convex.support(normal), normal) + base.convex.radius + mover.convex.radius + floor;
  const AccelerationBound bound(mover, base, normal, horizon);
  double time = horizon;
  mover.convex.each_vertex([&](const Double3& corner) {
    const Double3 arm = corner - mover.pivot;
    const double acceleration = bound.at(length(arm), length(cross(mover.spin, arm)));
    const double rate = dot(mover.velocity_at(corner) - base.velocity_at(corner), normal);
    time = first_root(dot(corner, normal) - level, rate, acceleration, time);
  });
  return time;
}

/// From the highest corner of the core to the next highest. Zero for a point.
Double3 top_edge(const Convex& part, const Double3& up) {
  const Double3 top = part.support(up);
  Double3 edge;
  double least_drop = infinity;
  part.each_vertex([&](const Double3& corner) {
    const double drop = dot(top - corner, up);
    if (corner != top && drop < least_drop) least_drop = drop, edge = corner - top;
  });
  return edge;
}

/// The speed at which the fastest corner goes around the pivot.
double top_swing(const MovingPart& part) {
  double square = 0;
  part.convex.each_vertex([&](const Double3& corner) {
    square = std::max(square, length_squared(cross(part.spin, corner - part.pivot)));
  });
  return std::sqrt(square);
}

}  // namespace

double safe_time(const MovingPart& a, const MovingPart& b, const Double3& normal, double floor,
                 double horizon) {
  const double time = safe_time_above(a, b, normal, floor, horizon);
  return time == horizon ? time : std::max(time, safe_time_above(b, a, -normal, floor, horizon));
}

// The axis is normal + t * turning. It grows longer, which the last term of the acceleration
// covers.
double safe_time_across_edges(const MovingPart& a, const MovingPart& b, const Double3& normal,
                              double floor, double horizon) {
  const Double3 edge_a = top_edge(a.convex, -normal), edge_b = top_edge(b.convex, normal);
  const double crossing = dot(normal, cross(edge_a, edge_b));
  if (std::abs(crossing) <= least_crossing_sine * length(edge_a) * length(edge_b)) return 0;
  const Double3 turning = (cross(normal, edge_b) * dot(normal, cross(a.spin, edge_a)) -
                           cross(normal, edge_a) * dot(normal, cross(b.spin, edge_b))) /
                          crossing;

  const double level = a.convex.radius + b.convex.radius + floor;
  const double swing_a = top_swing(a), swing_b = top_swing(b), tilt = length(turning);
  const auto lean = [&](const MovingPart& part) {
    return length(cross(part.spin, normal)) + length(part.spin) * tilt * horizon;
  };
  const double acceleration = 2 * tilt * (length(a.velocity - b.velocity) + swing_a + swing_b) +
                              lean(a) * swing_a + lean(b) * swing_b +
                              std::max(level, 0.0) * tilt * tilt;
  double time = horizon;
  const auto root_for = [&](const Double3& of_a, const Double3& of_b) {
    const double rate =
        dot(a.velocity_at(of_a) - b.velocity_at(of_b), normal) + dot(of_a - of_b, turning);
    return first_root(dot(of_a - of_b, normal) - level, rate, acceleration, time);
  };
  if (a.convex.hull == nullptr && b.convex.hull == nullptr) {
    a.convex.each_vertex([&](const Double3& of_a) {
      b.convex.each_vertex([&](const Double3& of_b) { time = root_for(of_a, of_b); });
    });
    return time;
  }
  // Hulls have too many pairs of corners. But at any one time, the supports along one direction
  // have the least gap. Gaps are concave in time, so if that one holds, all hold until then.
  const auto up = [&](const MovingPart& part) {
    return normal + (turning + cross(normal, part.spin)) * time;
  };
  for (;;) {
    const double root = root_for(a.convex.support(-up(a)), b.convex.support(up(b)));
    if (!(root < time)) return time;
    time = root;
  }
}

HeightBound height_bound(const MovingPart& mover, const MovingPart& base, const Double3& normal,
                         double reach, double horizon) {
  const double height = dot(mover.pivot - base.pivot, normal);
  const double rate = dot(mover.velocity - base.velocity_at(mover.pivot), normal);
  const double acceleration =
      AccelerationBound(mover, base, normal, horizon).at(reach, length(mover.spin) * reach);
  return {normal, normal + cross(normal, mover.spin - base.spin) * horizon, height,
          height + rate * horizon, acceleration * horizon * horizon / 2};
}

double max_deviation(const MovingPart& mover, const MovingPart& base, double reach, double time) {
  const double speed = length(mover.velocity - base.velocity);
  const double base_spin = length(base.spin), mover_spin = length(mover.spin);
  const double apart = length(mover.pivot - base.pivot) + speed * time + reach;
  const double acceleration = base_spin * (base_spin * apart + 2 * (speed + mover_spin * reach)) +
                              mover_spin * mover_spin * reach;
  return acceleration * time * time / 2;
}

}  // namespace nestbox::detail
