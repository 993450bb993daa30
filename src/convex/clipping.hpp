// The points of contact of two convex parts, by clipping a face of one against a face of the other.
#pragma once

#include "convex/convex.hpp"
#include "math/fixed_vector.hpp"

namespace nestbox::detail {

struct ClippedPoint {
  Double3 point;  // Halfway between the two surfaces.
  double depth;
};

/// A quadrilateral that is cut by four planes has up to eight corners.
using ClippedPoints = FixedVector<ClippedPoint, 8>;

/// Adds the corners of the area in which the parts are no more than `margin` apart along `normal`,
/// which points from b to a. It adds none for a sphere, nor unless a face, or two parallel edges,
/// lie across that. Of more than eight, it adds the deepest and those that span most.
void clip(const Convex& a, const Convex& b, const Double3& normal, double margin, ClippedPoints&);

}  // namespace nestbox::detail
