// The penetration of two convex sets that are known only by a support function.
#pragma once

#include "math/function_ref.hpp"
#include "math/vector.hpp"

namespace nestbox::detail {

struct Translation {
  double depth;
  Double3 normal;
};

/// The translation of a that separates it from b. `support(direction)` is the farthest point of
/// b - a, to within `noise`. The result always separates them, and is the least unless so many
/// faces are about as near that the polytope runs out of room.
Translation epa(FunctionRef<Double3(const Double3&)> support, double noise);

}  // namespace nestbox::detail
