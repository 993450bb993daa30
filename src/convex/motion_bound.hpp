// Motion bounds for two convex parts that both move and rotate, for conservative advancement.
#pragma once

#include "convex/convex.hpp"
#include "math/rotation.hpp"

namespace nestbox::detail {

/// A part at one moment, in the world's axes. It spins about `pivot`.
struct MovingPart {
  Convex convex;
  Double3 pivot, velocity, spin;

  [[nodiscard]] Double3 velocity_at(const Double3& point) const {
    return velocity + cross(spin, point - pivot);
  }
  [[nodiscard]] MovingPart after(double time) const {
    if (time == 0) return *this;
    const Double3 moved = pivot + velocity * time;
    if (spin == Double3{}) return {convex.moved(velocity * time), moved, velocity, spin};
    return {convex.moved(-pivot).rotated(rotation_by(spin * time)).moved(moved), moved, velocity,
            spin};
  }
};

/// A time, up to `horizon`, for which the gap along `normal`, from b to a, stays above `floor`.
double safe_time(const MovingPart& a, const MovingPart& b, const Double3& normal, double floor,
                 double horizon);

/// The same for parts whose nearest points are on two edges that cross. A plane that is fixed to
/// either part soon cuts the other, so this one turns to stay along both edges. It is slower.
double safe_time_across_edges(const MovingPart& a, const MovingPart& b, const Double3& normal,
                              double floor, double horizon);

/// The height of the mover's points above a plane through the base's pivot, which turns with the
/// base. A point p, from the mover's pivot, starts at dot(p, up_at_start) + at_start. It stays
/// between there and dot(p, up_at_end) + at_end, give or take `slack`.
struct HeightBound {
  Double3 up_at_start, up_at_end;
  double at_start, at_end, slack;
};
/// For points within `reach` of the mover's pivot, up to `horizon`.
HeightBound height_bound(const MovingPart& mover, const MovingPart& base, const Double3& normal,
                         double reach, double horizon);

/// A bound on how far a point within `reach` of the mover's pivot strays from a straight path in
/// `time`, as the base sees it.
double max_deviation(const MovingPart& mover, const MovingPart& base, double reach, double time);

}  // namespace nestbox::detail
