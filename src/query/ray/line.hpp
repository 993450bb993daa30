// A ray in the space of the shape that it is cast at.
#pragma once

#include "math/vector.hpp"

namespace nestbox::detail {

struct Line {
  Double3 origin, direction;  // The direction is not zero.

  [[nodiscard]] Double3 at(double t) const { return origin + direction * t; }
};

}  // namespace nestbox::detail
