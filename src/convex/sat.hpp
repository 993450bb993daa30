// The axes of the separating-axis test (SAT) for two convex parts.
#pragma once

#include <optional>

#include "convex/convex.hpp"
#include "math/fixed_vector.hpp"

namespace nestbox::detail {

/// The unit normals of all the faces of a - b, one way each: those of b's faces, then of a's, then
/// of pairs of edges. There is always one, even if neither has a face.
///
/// A hull has too many. With one, these are the axis of the least translation, and the faces of
/// each part that come nearest to separating the two when `a` is moved by `shift`.
class SeparatingAxes : public FixedVector<Double3, 21> {  // Of seven edges, as when swept.
 public:
  SeparatingAxes(const Convex& a, const Convex& b, const Double3& shift = {});
};

/// Those of one part alone. Of a hull, the faces that come nearest to keeping `other` out.
class FaceAxes : public FixedVector<Double3, 10> {
 public:
  FaceAxes(const Convex& part, const Convex& other);
};

struct Translation {
  double depth;
  Double3 normal;  // Of unit length, from b toward a.
};

/// The least translation that separates two cores, if it is longer than `floor`. Most pairs are
/// shallower than the deepest so far, and one or two axes show that.
std::optional<Translation> penetration_over(const Convex& a, const Convex& b, double floor);

}  // namespace nestbox::detail
