// Where a window looks from, and the rotations that steer it.
#pragma once

#include <nestbox/math.hpp>
#include <nestbox/primitives.hpp>

namespace nestbox::graphics {

/// A place in a window, or a window's size, in the mouse's units from the top left.
struct Pixel {
  float x = 0, y = 0;
};

/// Unturned, it looks along -z with y up.
struct Camera {
  Point eye{};
  Quat rotation{};
  float spread = 0.5F;  ///< The tangent of half the angle from the window's top to its bottom.
  float nearest = 0.1F;
  float shift = 0;  ///< How far right of the window's middle the view is centered, in half widths.

  /// The direction has unit length.
  [[nodiscard]] Ray ray_through(Pixel, Pixel window_size) const;
};

/// `start`, and then a turn about one of its own axes, given as that axis times radians.
Quat turned(const Quat& start, const Vec3& turn);
/// The rotation that points -z along `direction`, and keeps x level.
Quat facing(const Vec3& direction);

}  // namespace nestbox::graphics
