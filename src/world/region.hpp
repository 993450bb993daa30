// Axis-aligned boxes in the world, at rest and in motion.
#pragma once

#include "math/vector.hpp"

namespace nestbox::detail {

struct Region {
  Double3 low, high;

  static Region around(const Double3& center, const Double3& half_size) {
    return {center - half_size, center + half_size};
  }

  [[nodiscard]] Double3 center() const { return low * 0.5 + high * 0.5; }
  [[nodiscard]] double width() const { return largest(high - low); }
  [[nodiscard]] Region grown(const Double3& margin) const { return {low - margin, high + margin}; }
  [[nodiscard]] Region grown(double margin) const { return grown({margin, margin, margin}); }
  /// All that the region passes through while it moves by `step`.
  [[nodiscard]] Region swept(const Double3& step) const {
    return {min(low, low + step), max(high, high + step)};
  }

  [[nodiscard]] bool is_finite() const { return detail::is_finite(high - low); }
  /// False if either is no_region.
  [[nodiscard]] bool holds(const Region& other) const {
    return largest(max(low - other.low, other.high - high)) <= 0;
  }
  [[nodiscard]] bool overlaps(const Region& other) const {
    return largest(max(low - other.high, other.low - high)) <= 0;
  }
  [[nodiscard]] double distance(const Region& other) const {
    return length(max(max(low - other.high, other.low - high), {}));
  }
  [[nodiscard]] Double3 nearest(const Double3& point) const { return min(max(point, low), high); }
};

inline constexpr double no_number = std::numeric_limits<double>::quiet_NaN();
/// The bounds of what is invalid.
inline constexpr Region no_region{{no_number, no_number, no_number},
                                  {no_number, no_number, no_number}};

struct TimeSpan {
  double first, last;

  [[nodiscard]] bool empty() const { return first > last; }
};

/// A box whose center goes from `origin` along `direction`, from time 0 to `end`. That of a ray has
/// no size.
struct Path {
  /// Stands for infinity, of which no multiple can be taken.
  static constexpr double latest_end = 1e100;

  Double3 origin, direction, half_size;
  double end;
  Double3 slowness;  // One over the direction; vast, but finite, where that is zero.

  Path(const Double3& from, const Double3& along, const Double3& half, double last_time)
      : origin(from),
        direction(along),
        half_size(half),
        end(std::min(last_time, latest_end)),
        slowness(reciprocal(along.x), reciprocal(along.y), reciprocal(along.z)) {}

  [[nodiscard]] Double3 at(double time) const { return origin + direction * time; }

  [[nodiscard]] Region during(const TimeSpan& times) const {
    const Double3 from = at(times.first), to = at(times.last);
    return Region{min(from, to), max(from, to)}.grown(half_size);
  }

  [[nodiscard]] TimeSpan times_in(const Region& region) const {
    const TimeSpan line = line_times_in(region);
    return {std::max(line.first, 0.0), std::min(line.last, end)};
  }
  /// Whether there are any such times, told without a branch.
  [[nodiscard]] bool meets(const Region& region) const {
    const TimeSpan line = line_times_in(region);
    return (int{line.first <= std::min(line.last, end)} & int{line.last >= 0} & int{end >= 0}) != 0;
  }

 private:
  static double reciprocal(double speed) { return 1 / (speed + 1e-200); }

  [[nodiscard]] TimeSpan line_times_in(const Region& region) const {
    const Double3 at_low = times(region.low - origin - half_size, slowness);
    const Double3 at_high = times(region.high - origin + half_size, slowness);
    return {largest(min(at_low, at_high)), smallest(max(at_low, at_high))};
  }
};

}  // namespace nestbox::detail
