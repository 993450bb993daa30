// Points against one box: the simplest query, and in a batch the quickest.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "math/oriented_box.hpp"

namespace nestbox::detail {

/// A box grown by its touch tolerance.
struct PaddedBox : OrientedBox {
  explicit PaddedBox(const Box& box) : OrientedBox(box) { half_size += margin(); }

  [[nodiscard]] bool holds(const Double3& point) const {
    const Double3 local = abs(to_local(point));
    return (int{local.x <= half_size.x} & int{local.y <= half_size.y} &
            int{local.z <= half_size.z}) != 0;
  }
};

/// Writes `box.holds(point)` for each point, and returns how many are in.
std::size_t test_packed_points(const PaddedBox& box, std::span<const Vec3> points,
                               std::uint8_t* inside);

}  // namespace nestbox::detail
