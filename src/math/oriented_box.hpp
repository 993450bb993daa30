// A Box unpacked for computing with.
#pragma once

#include <nestbox/primitives.hpp>

#include "math/matrix.hpp"
#include "math/tolerances.hpp"

namespace nestbox::detail {

struct OrientedBox {
  Double3 center;
  Double3 half_size;
  Matrix axes;

  OrientedBox() = default;
  OrientedBox(const Double3& middle, const Double3& half, const Matrix& rotation)
      : center(middle), half_size(half), axes(rotation) {}
  explicit OrientedBox(const Box& box)
      : center(box.center), half_size(box.half_size), axes(rotation_matrix(box.rotation)) {}

  /// From the center to the middle of three faces.
  [[nodiscard]] Matrix half_edges() const { return scaled(axes, half_size); }
  [[nodiscard]] Double3 to_local(const Double3& point) const {
    return transposed_times(axes, point - center);
  }

  /// The touch tolerance along each of the box's axes, where the shape that it belongs to reaches
  /// `extent` along x, y and z. Per axis, so that a vast floor does not grow thick.
  [[nodiscard]] Double3 margin(const Double3& extent) const {
    const auto along = [&](int axis) {
      return touch_tolerance * dot(abs(axes[axis]), extent) + double_error * largest(extent);
    };
    return {along(0), along(1), along(2)};
  }
  [[nodiscard]] Double3 margin() const { return margin(aligned_half_size(half_edges())); }
};

/// The nearest float that is not smaller than `size`, the noise of double aside.
inline float rounded_up(double size) {
  const auto rounded = static_cast<float>(size);
  return rounded < size * (1 - double_error) ? std::nextafter(rounded, infinity) : rounded;
}

}  // namespace nestbox::detail
