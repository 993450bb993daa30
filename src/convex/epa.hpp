// The penetration of two convex sets that are known only by their support functions.
#pragma once

#include "convex/sat.hpp"
#include "math/function_ref.hpp"

namespace nestbox::detail {

/// The farthest point of b - a along some direction, and b's share in it.
struct SupportPoint {
  Double3 difference, on_b;
};

struct EpaResult : Translation {
  /// Where the two touch once a is moved. Absent if they are apart, or if so many faces were about
  /// as near that the polytope ran out of room. The translation separates them even so.
  std::optional<Double3> on_b;
};

/// `guess` is a likely normal, and not zero. It stops at once if the depth is below `apart`.
EpaResult epa(FunctionRef<SupportPoint(const Double3&)> support, const Double3& guess, double apart,
              double noise);

/// The same for the cores of two parts.
EpaResult epa(const Convex& a, const Convex& b, double apart);

}  // namespace nestbox::detail
