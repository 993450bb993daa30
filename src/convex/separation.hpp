// The signed distance of two convex parts: by GJK if they are apart, and by SAT if not.
#pragma once

#include "convex/convex.hpp"
#include "math/tolerances.hpp"

namespace nestbox::detail {

struct Separation {
  double gap = 0;  // If negative, minus the penetration depth.
  Double3 normal;  // Of unit length, from b toward a.
  Double3 on_b;    // The nearest point, unless the cores meet; then a point of both.
  bool cores_meet = false;
};

/// Quicker than `separation`. If the cores meet it gives no normal, and the gap of cores that
/// touch.
Separation distance_between(const Convex& a, const Convex& b);

Separation separation(const Convex& a, const Convex& b);

/// A point of b's surface where it touches `a`, which lies along `normal` from it. Where faces
/// meet, this is under the middle of one of them if it can be.
Double3 touching_point(const Convex& a, const Convex& b, const Double3& normal);

/// A gap smaller than this has no direction that can be trusted.
inline double noise_of(const Convex& a, const Convex& b) {
  return gjk_error * (a.magnitude() + b.magnitude());
}

}  // namespace nestbox::detail
