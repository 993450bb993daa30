// An axis-aligned bounding box in world space, in double.
#pragma once

#include "math/vector.hpp"

namespace nestbox::detail {

struct WorldAabb {
  Double3 low, high;

  static WorldAabb around(const Double3& center, const Double3& half_size) {
    return {center - half_size, center + half_size};
  }

  [[nodiscard]] Double3 center() const { return low * 0.5 + high * 0.5; }
  [[nodiscard]] double width() const { return largest(high - low); }
  [[nodiscard]] WorldAabb grown(const Double3& margin) const {
    return {low - margin, high + margin};
  }
  [[nodiscard]] WorldAabb grown(double margin) const { return grown({margin, margin, margin}); }
  /// The bounds of the box as it moves by `step`.
  [[nodiscard]] WorldAabb swept(const Double3& step) const {
    return {min(low, low + step), max(high, high + step)};
  }

  [[nodiscard]] bool is_finite() const { return detail::is_finite(high - low); }
  [[nodiscard]] bool holds(const WorldAabb& other) const {
    return largest(max(low - other.low, other.high - high)) <= 0;
  }
  [[nodiscard]] bool overlaps(const WorldAabb& other) const {
    return largest(max(low - other.high, other.low - high)) <= 0;
  }
  [[nodiscard]] double distance(const WorldAabb& other) const {
    return length(max(max(low - other.high, other.low - high), {}));
  }
  [[nodiscard]] Double3 nearest(const Double3& point) const { return min(max(point, low), high); }
};

inline constexpr double no_number = std::numeric_limits<double>::quiet_NaN();
/// The bounds of what is invalid. Only is_finite() may be asked of it: to compare NaN can trap.
inline constexpr WorldAabb invalid_aabb{{no_number, no_number, no_number},
                                        {no_number, no_number, no_number}};

}  // namespace nestbox::detail
