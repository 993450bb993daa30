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
    const Double3 moved = pivot + velocity * time;
    if (spin == Double3{}) return {convex.moved(velocity * time), moved, velocity, spin};
    return {convex.moved(-pivot).rotated(rotation_by(spin * time)).moved(moved), moved, velocity,
            spin};
  }
};

/// A time, up to `horizon`, for which the gap along `normal`, from b to a, stays above `floor`.
double safe_time(const MovingPart& a, const MovingPart& b, const Double3& normal, double floor,
                 double horizon);

/// A bound on how far any point of `mover` within `radius` of `center` deviates, in `time` either
/// way, from moving straight at the velocity of `center`. All this is in the frame of `base`.
double max_deviation(const MovingPart& mover, const MovingPart& base, const Double3& center,
                     double radius, double time);

}  // namespace nestbox::detail
