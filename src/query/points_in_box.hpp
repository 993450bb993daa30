// Points against one box: the simplest query, and in a batch the quickest.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "math/oriented_box.hpp"

namespace nestbox::detail {

/// A box as a map that takes it, margin and all, to the cube from -1 to 1. One point and a batch do
/// the same float operations, so they always agree.
struct BoxTest {
  Double3 center;  // Rounded to float where that moves it by a small part of the margin.
  std::array<Vec3, 3> rows;

  explicit BoxTest(const Box& box) : center(box.center) {
    const OrientedBox unpacked(box);
    const Double3 margin = unpacked.margin();
    const Double3 rounded = to_vec3(center);
    if (largest(abs(unpacked.to_local(rounded)) * 2 - margin) <= 0) center = rounded;
    for (int axis = 0; axis < 3; ++axis) {
      const double half = std::max(unpacked.half_size[axis] + margin[axis], 1e-38);
      rows[axis] = to_vec3(unpacked.axes[axis] * (1 / half));
    }
  }

  [[nodiscard]] Vec3 offset_of(const Point& point) const { return point - to_point(center); }

  [[nodiscard]] bool holds(const Point& point) const {
    const Vec3 p = offset_of(point);
    const auto within = [&](const Vec3& row) {
      return int{std::abs(row.x * p.x + row.y * p.y + row.z * p.z) <= 1};
    };
    return (within(rows[0]) & within(rows[1]) & within(rows[2])) != 0;
  }
};

/// Writes whether each of `points`, less `center`, is in the box, and returns how many are.
std::size_t test_offsets(const BoxTest&, const Vec3& center, std::span<const Vec3> points,
                         std::uint8_t* inside);

}  // namespace nestbox::detail
