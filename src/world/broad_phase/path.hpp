// A ray or a swept AABB, and its slab test against an AABB.
#pragma once

#include "math/tolerances.hpp"
#include "world/broad_phase/world_aabb.hpp"

namespace nestbox::detail {

struct TimeSpan {
  double first, last;

  [[nodiscard]] bool empty() const { return first > last; }
};

/// A box whose center goes from `origin` along `direction`, from time 0 to `end`. That of a ray has
/// no size.
struct Path {
  /// Replaces an infinite end, since zero times infinity is NaN.
  static constexpr double latest_end = 1e100;
  /// Keeps a zero from being divided by, and is too small to change any other float.
  static constexpr double least_speed = 1e-200;

  Double3 origin, direction, half_size;
  double end;
  Double3 inverse_direction;  // One over the direction; vast, but finite, where that is zero.

  Path(const Double3& from, const Double3& along, const Double3& half, double last_time)
      : origin(from),
        direction(along),
        half_size(half),
        end(std::min(last_time, latest_end)),
        inverse_direction(reciprocal(along.x), reciprocal(along.y), reciprocal(along.z)) {}

  [[nodiscard]] Double3 at(double time) const { return origin + direction * time; }

  /// The farther out a path starts, the more rounding can move it.
  [[nodiscard]] double rounding() const { return double_error * largest(abs(origin) + half_size); }

  [[nodiscard]] TimeSpan times_in(const WorldAabb& region) const {
    const TimeSpan line = line_times_in(region);
    return {std::max(line.first, 0.0), std::min(line.last, end)};
  }
  /// The same as `!times_in(region).empty()`, without a branch.
  [[nodiscard]] bool meets(const WorldAabb& region) const {
    const TimeSpan line = line_times_in(region);
    return (int{line.first <= std::min(line.last, end)} & int{line.last >= 0} & int{end >= 0}) != 0;
  }

 private:
  static double reciprocal(double speed) { return 1 / (speed + least_speed); }

  [[nodiscard]] TimeSpan line_times_in(const WorldAabb& region) const {
    const Double3 at_low = times(region.low - origin - half_size, inverse_direction);
    const Double3 at_high = times(region.high - origin + half_size, inverse_direction);
    return {largest(min(at_low, at_high)), smallest(max(at_low, at_high))};
  }
};

}  // namespace nestbox::detail
