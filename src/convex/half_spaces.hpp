// The point nearest to zero in an intersection of half spaces: a small quadratic program.
#pragma once

#include <array>
#include <optional>

#include "math/tolerances.hpp"
#include "math/vector.hpp"

namespace nestbox::detail {

/// The translations x with dot(normal, x) >= depth.
struct HalfSpace {
  Double3 normal;  // Of unit length.
  double depth = 0;
  int source = 0;  // For the caller.
};

/// The least translation so far, and the up to three half spaces that hold it there.
struct ActiveSet {
  std::array<HalfSpace, 3> planes;
  int count = 0;
  Double3 point;

  /// The same with one more half space, or nothing if they leave no room. The others may be missed
  /// by `slack`. One that no longer holds the point is dropped.
  [[nodiscard]] std::optional<ActiveSet> with(const HalfSpace&, double slack) const;
};

}  // namespace nestbox::detail
