// The axes of the separating-axis test (SAT) for two convex parts.
#pragma once

#include <optional>

#include "convex/convex.hpp"
#include "math/fixed_vector.hpp"

namespace nestbox::detail {

/// The unit normals of all the faces of a - b, one way each: those of b's faces, then of a's, then
/// of pairs of edges. There is always one, even if neither has a face.
class SeparatingAxes : public FixedVector<Double3, 21> {  // Of seven edges, as when swept.
 public:
  SeparatingAxes(const Convex& a, const Convex& b);
};

struct Translation {
  double depth;
  Double3 normal;  // Of unit length, from b toward a.
};

/// The least translation that separates two cores, if it is longer than `floor`. Most pairs are
/// shallower than the deepest so far, and one or two axes show that.
std::optional<Translation> penetration_over(const Convex& a, const Convex& b, double floor);

}  // namespace nestbox::detail
