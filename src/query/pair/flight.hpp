// Two shapes that both move and turn, and bounds on how that changes what lies between them.
#pragma once

#include "math/rotation.hpp"
#include "query/convex/convex.hpp"

namespace nestbox::detail {

/// A piece at one moment, in the world's axes, about the point that it turns about.
struct Flying {
  Convex piece;
  Double3 pivot, velocity, spin;

  [[nodiscard]] Double3 velocity_at(const Double3& point) const {
    return velocity + cross(spin, point - pivot);
  }
  [[nodiscard]] Flying after(double time) const {
    const Double3 moved = pivot + velocity * time;
    if (spin == Double3{}) return {piece.moved(velocity * time), moved, velocity, spin};
    return {piece.moved(-pivot).turned(rotation_by(spin * time)).moved(moved), moved, velocity,
            spin};
  }
};

/// A time, up to `horizon`, for which the gap along `normal`, from b to a, stays above `floor`.
double safe_time(const Flying& a, const Flying& b, const Double3& normal, double floor,
                 double horizon);

/// How far a point within `radius` of `center`, carried by `guest`, can stray in `time`, either
/// way, from the straight line that `center` is on. All this is as `host` sees it.
double straying(const Flying& guest, const Flying& host, const Double3& center, double radius,
                double time);

}  // namespace nestbox::detail
