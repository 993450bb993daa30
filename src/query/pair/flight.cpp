// Taylor's theorem: the gap now, its rate now, and a bound on its second derivative.
#include "query/pair/flight.hpp"

namespace nestbox::detail {
namespace {

/// When gap + rate * t - bend * t^2 / 2 first reaches zero, or `horizon` if that is sooner.
double first_root(double gap, double rate, double bend, double horizon) {
  gap = std::max(gap, 0.0);
  if (gap + horizon * (rate - bend * horizon / 2) >= 0) return horizon;
  const double root = std::sqrt(rate * rate + 2 * bend * gap);
  return rate < 0 ? 2 * gap / (root - rate) : (rate + root) / bend;
}

/// Follows the guest's corners above a plane that is fixed to the host. The cross products with
/// the normal make a spin about that normal cost nothing.
double safe_time_above(const Flying& guest, const Flying& host, const Double3& normal, double floor,
                       double horizon) {
  const double level =
      dot(host.piece.support(normal), normal) + host.piece.radius + guest.piece.radius + floor;
  const double speed = length(guest.velocity - host.velocity);
  const double tilt = length(cross(host.spin, normal));
  const double host_spin = length(host.spin), guest_spin = length(guest.spin);
  const double lean =
      std::min(guest_spin, length(cross(guest.spin, normal)) + guest_spin * tilt * horizon);
  const double apart = length(guest.pivot - host.pivot) + speed * horizon;

  double time = horizon;
  guest.piece.each_vertex([&](const Double3& corner) {
    const Double3 arm = corner - guest.pivot;
    const double swing = length(cross(guest.spin, arm));
    const double bend =
        tilt * (host_spin * (apart + length(arm)) + 2 * (speed + swing)) + lean * swing;
    const double rate = dot(guest.velocity_at(corner) - host.velocity_at(corner), normal);
    time = first_root(dot(corner, normal) - level, rate, bend, time);
  });
  return time;
}

}  // namespace

double safe_time(const Flying& a, const Flying& b, const Double3& normal, double floor,
                 double horizon) {
  return std::max(safe_time_above(a, b, normal, floor, horizon),
                  safe_time_above(b, a, -normal, floor, horizon));
}

double straying(const Flying& guest, const Flying& host, const Double3& center, double radius,
                double time) {
  const double speed = length(guest.velocity - host.velocity);
  const double host_spin = length(host.spin), guest_spin = length(guest.spin);
  const double arm = length(center - guest.pivot) + radius;
  const double apart = length(guest.pivot - host.pivot) + speed * time + arm;
  const double bend = host_spin * (host_spin * apart + 2 * (speed + guest_spin * arm)) +
                      guest_spin * guest_spin * arm;
  return time * (length(guest.spin - host.spin) * radius + bend * time / 2);
}

}  // namespace nestbox::detail
