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

/// A rotation whose third axis is the unit vector, by Duff and others (2017).
inline Matrix frame_around(const Double3& unit) {
  const auto [x, y, z] = unit;
  const double sign = std::copysign(1.0, z), factor = -1 / (sign + z);
  return {{{{1 + sign * x * x * factor, sign * x * y * factor, -sign * x},
            {x * y * factor, sign + y * y * factor, -y},
            unit}}};
}

/// The rotation whose first axis is along `edge`, and whose third is nearest to `normal`.
Matrix frame_along(const Double3& edge, const Double3& normal);

}  // namespace nestbox::detail
