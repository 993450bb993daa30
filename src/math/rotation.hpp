// Rotation by angles. The C library's sine and cosine differ between platforms; these do not.
#pragma once

#include "math/matrix.hpp"

namespace nestbox::detail {

struct SineCosine {
  double sine, cosine;
};
SineCosine sine_cosine(double radians);

/// The angle in [0, pi / 2] of the point (x, y), where neither is negative. NaN if both are 0.
double first_quadrant_angle(double y, double x);

/// The rotation about a vector, by its length in radians.
Matrix rotation_by(const Double3& rotation);

/// The rotation whose first axis is along `edge`, and whose third is nearest to `normal`.
Matrix frame_along(const Double3& edge, const Double3& normal);

}  // namespace nestbox::detail
