// The corners and sides of a box, as the exports write them and the programs draw them.
#pragma once

#include <array>
#include <cstdint>
#include <nestbox/primitives.hpp>

#include "math/matrix.hpp"

namespace nestbox::detail {

/// Counterclockwise from outside. Bits 0, 1 and 2 of a corner's index stand for +x, +y and +z.
inline constexpr std::array<std::array<std::uint32_t, 4>, 6> box_sides{
    {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};

inline std::array<Double3, 8> corners_of(const Box& box) {
  const Matrix axes = scaled(rotation_matrix(box.rotation), box.half_size);
  std::array<Double3, 8> corners;
  for (int corner = 0; corner < 8; ++corner) {
    const auto side = [corner](int axis) { return (corner >> axis & 1) != 0 ? 1.0 : -1.0; };
    corners[corner] = Double3(box.center) + axes * Double3{side(0), side(1), side(2)};
  }
  return corners;
}

}  // namespace nestbox::detail
