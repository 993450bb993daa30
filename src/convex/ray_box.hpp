// Whether, and where, a ray enters one box.
#pragma once

#include <limits>
#include <optional>

#include "math/line.hpp"
#include "math/oriented_box.hpp"

namespace nestbox::detail {

struct BoxHit {
  double t;        // Where the ray enters; 0 if it starts inside.
  double exit;     // Where it leaves the margin around the box.
  Double3 normal;  // Of the face that it enters by.
};

/// The slab test. Passing within `margin` is a touch, but t is that of the face itself.
inline std::optional<BoxHit> hit_box(const Line& line, const OrientedBox& box,
                                     const Double3& margin) {
  // In arrays, so that the face, which is a coin toss, is picked by an index and not by a branch.
  const auto listed = [](const Double3& v) { return std::array{v.x, v.y, v.z}; };
  const auto origin = listed(box.to_local(line.origin)), sizes = listed(box.half_size);
  const auto direction = listed(transposed_times(box.axes, line.direction));
  double exit = std::numeric_limits<double>::infinity();
  Double3 enters{-exit, -exit, -exit};
  for (int axis = 0; axis < 3; ++axis) {
    const double half = sizes[axis] + margin[axis];
    if (direction[axis] == 0) {
      if (std::abs(origin[axis]) > half) return std::nullopt;
      continue;
    }
    const double ahead = std::copysign(half, direction[axis]), inverse = 1 / direction[axis];
    enters[axis] = std::max(enters[axis], (-ahead - origin[axis]) * inverse);
    exit = std::min(exit, (ahead - origin[axis]) * inverse);
  }
  if (!(std::max(largest(enters), 0.0) <= exit)) return std::nullopt;

  const int face = largest_axis(enters);
  const double side = -std::copysign(1.0, direction[face]);
  const double t = (side * sizes[face] - origin[face]) / direction[face];
  return BoxHit{t > 0 ? std::min(t, exit) : 0, exit, box.axes[face] * side};
}

}  // namespace nestbox::detail
