// Decomposes an affine matrix into translation, rotation and scale.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <nestbox/convert.hpp>
#include <string>

#include "math/matrix.hpp"
#include "math/tolerances.hpp"

namespace nestbox {
namespace detail {
namespace {

using DoubleMatrix = std::array<double, 16>;

Error bad_matrix(const std::string& fault) { return {.message = "the matrix " + fault}; }

std::string name_of_axis(int axis) { return {"xyz"[axis]}; }

Result<void> check_affine(const DoubleMatrix& m) {
  for (std::size_t i = 0; i < m.size(); ++i) {
    if (!std::isfinite(m[i])) return bad_matrix("is not finite at element " + std::to_string(i));
  }
  // Products and inverses keep these zeros exact, but an inverse rounds the 1.
  if (m[3] != 0 || m[7] != 0 || m[11] != 0 || std::abs(m[15] - 1) > shear_tolerance) {
    const bool may_be_transposed = m[12] == 0 && m[13] == 0 && m[14] == 0 && m[15] == 1;
    return bad_matrix(may_be_transposed
                          ? "has perspective, or more likely is transposed: the translation "
                            "belongs in elements 12, 13 and 14, not 3, 7 and 11"
                          : "has perspective: elements 3, 7, 11 and 15 must be 0, 0, 0 and 1");
  }
  return {};
}

// How far the cosines between a matrix's axes may be from zero, and its scales from one size.
double tolerance_at(const Double3& scale) {
  // Many tools print six decimals, which moves each of two axes by up to sqrt(3) * 0.5e-6. That is
  // allowed for down to the scale that turns centimeters into meters.
  constexpr double printing_error = 1.75e-6, smallest_printed_scale = 0.01;
  return std::max(shear_tolerance,
                  printing_error / std::max(smallest(scale), smallest_printed_scale));
}

// Rounding makes the scales of a rotation differ, and unequal scales would shear a rotated box.
Double3 snapped(const Double3& scale, double tolerance) {
  const double middle = (smallest(scale) + largest(scale)) / 2;
  return largest(scale) - middle <= tolerance * middle ? Double3{middle, middle, middle} : scale;
}

Result<Transform> decompose(const DoubleMatrix& m) {
  if (const Result<void> affine = check_affine(m); !affine) return affine.error();

  Matrix axes{{{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}}}};
  Double3 scale;
  for (int axis = 0; axis < 3; ++axis) {
    scale[axis] = length(axes[axis]);
    if (scale[axis] < std::numeric_limits<float>::denorm_min()) {
      return bad_matrix("has a zero scale along " + name_of_axis(axis));
    }
    if (scale[axis] > std::numeric_limits<float>::max()) {
      return bad_matrix("has a scale along " + name_of_axis(axis) + " too large for a float");
    }
    axes[axis] = axes[axis] / scale[axis];
  }
  const double tolerance = tolerance_at(scale);
  for (const auto& [a, b] : {std::pair{0, 1}, {0, 2}, {1, 2}}) {
    if (std::abs(dot(axes[a], axes[b])) > tolerance) {
      return bad_matrix("has shear: its " + name_of_axis(a) + " and " + name_of_axis(b) +
                        " axes are not at right angles");
    }
  }
  scale = snapped(scale, tolerance);
  if (dot(cross(axes[0], axes[1]), axes[2]) < 0) {
    // Any axis would do. This one leaves the least rotation, and so none for a plain mirror.
    const int mirrored = largest_axis(-Double3{axes[0].x, axes[1].y, axes[2].z});
    axes[mirrored] = -axes[mirrored];
    scale[mirrored] = -scale[mirrored];
  }
  return Transform{{m[12], m[13], m[14]}, to_quat(axes), to_vec3(scale)};
}

template <class Number>
Result<Transform> read_matrix(const Number* numbers) {
  if (numbers == nullptr) return bad_matrix("is a null pointer");
  DoubleMatrix m;
  std::copy_n(numbers, m.size(), m.begin());
  return decompose(m);
}

}  // namespace
}  // namespace detail

Result<Transform> transform_from_matrix(const float* column_major) {
  return detail::read_matrix(column_major);
}

Result<Transform> transform_from_matrix(const double* column_major) {
  return detail::read_matrix(column_major);
}

}  // namespace nestbox
