#include "graphics/camera.hpp"

#include "math/matrix.hpp"

namespace nestbox::graphics {

Ray Camera::ray_through(Pixel pixel, Pixel window_size) const {
  const float right = (2 * pixel.x - (1 + shift) * window_size.x) / window_size.y;
  const float up = 1 - 2 * pixel.y / window_size.y;
  const Vec3 direction{right * spread, up * spread, -1};
  return {eye, math::rotate(rotation, math::normalize(direction))};
}

Quat turned(const Quat& start, const Vec3& turn) {
  return advance({.rotation = start}, {.rotation = math::rotate(start, turn)}, 1).rotation;
}

Quat facing(const Vec3& direction) {
  const detail::Double3 back = detail::unit_or(-direction, {0, 0, 1});
  const detail::Double3 right = unit_or(cross({0, 1, 0}, back), {1, 0, 0});
  return detail::to_quat({{right, cross(back, right), back}});
}

}  // namespace nestbox::graphics
