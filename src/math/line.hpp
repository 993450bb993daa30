// A ray in the space of the shape that it is cast at.
#pragma once

#include "math/lanes.hpp"

namespace nestbox::detail {

struct Line {
  Double4 origin, direction;

  Line() = default;
  /// The direction is not zero.
  Line(const Double3& from, const Double3& along) : origin(from), direction(along) {}

  [[nodiscard]] Double3 at(double t) const { return origin + direction * t; }
};

}  // namespace nestbox::detail
