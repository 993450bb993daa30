// What is inside a nestbox_shape.
#pragma once

#include <cstring>

#include "twins.hpp"

namespace nestbox::c_api {

/// The first word of a shape that the library made. The Shape follows it.
inline constexpr std::uint64_t shape_mark = 0x6570'6168'5378'624E;
static_assert(std::is_trivially_copyable_v<Shape>);
static_assert(sizeof shape_mark + sizeof(Shape) <= sizeof(nestbox_shape));

inline constexpr Box invalid_box{.half_size = {-1, -1, -1}};
inline constexpr Hit no_hit{.t = infinity};

inline nestbox_shape pack(const Shape& shape) {
  nestbox_shape packed{{shape_mark}};
  std::memcpy(&packed.opaque[1], &shape, sizeof shape);
  return packed;
}

inline Shape unpack(const nestbox_shape* packed) {
  Shape shape = invalid_box;
  if (packed != nullptr && packed->opaque[0] == shape_mark)
    std::memcpy(static_cast<void*>(&shape), &packed->opaque[1], sizeof shape);
  return shape;
}

inline Ray ray_of(const nestbox_ray* ray) {
  return ray != nullptr ? to_cpp(*ray) : Ray{.max_t = -1};
}

}  // namespace nestbox::c_api
