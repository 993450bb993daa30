// Where a part's coordinates may lie: on floats whose mirror images, if any, are floats too.
#pragma once

#include <cmath>
#include <limits>

#include "bake/fit_box.hpp"

namespace nestbox::detail::baking {

struct Rounding {
  static constexpr double largest_float = std::numeric_limits<float>::max();
  static constexpr double least_float = std::numeric_limits<float>::denorm_min();

  int axis = -1;     // Across the mirror, if there is one.
  double plane = 0;  // Where the mirror is on that axis.
  double step = 0;   // If not zero, coordinates on that axis are multiples of it.

  /// With a mirror through the middle of `bound`, to the nearest step.
  static Rounding with_mirror(int axis, const FitBox& bound) {
    constexpr double farthest_part = 8;  // In diagonals.
    const double middle = bound.center()[axis];
    const double reach = std::abs(middle) + farthest_part * length(bound.size());
    if (reach == 0) return {axis};
    const double step = std::max(std::ldexp(1.0, std::ilogb(reach) - 23), least_float);
    const double plane = std::round(middle / step) * step;
    return {axis, plane, plane == 0 ? 0 : step};  // Every float has an image across zero.
  }

  Double3 rounded(Double3 point) const {
    if (step > 0) point[axis] = plane + std::round((point[axis] - plane) / step) * step;
    for (int k = 0; k < 3; ++k) {
      // GCC 12 can drop a conversion to float and back when it vectorizes one.
      const volatile auto stored =
          static_cast<float>(clamped(point[k], -largest_float, largest_float));
      point[k] = stored;
    }
    return point;
  }

  /// The most that rounding moves coordinates of up to these sizes.
  Double3 error_within(const Double3& sizes) const {
    Double3 errors = sizes * 0x1p-24 + all_axes(least_float);
    if (step > 0) errors[axis] = step / 2;
    return errors;
  }

  Double3 image_of(Double3 point) const {
    point[axis] = 2 * plane - point[axis];
    return point;
  }
};

}  // namespace nestbox::detail::baking
