#include "bake/fit_box.hpp"

#include <cmath>

#include "bake/rounding.hpp"
#include "math/oriented_box.hpp"

namespace nestbox::detail::baking {
namespace {

// Reading a rotated box in float moves its faces by a few units in the last place of its longest
// side. A box on the model's own axes is read exactly, so it gets no padding.
constexpr double rotated_box_padding = 0x1p-21;

// A quaternion's components below this are noise from the fit.
constexpr float least_rotation = 1e-8F;

Matrix nearest_to_identity(const Matrix& axes) {
  Matrix best = axes;
  double best_trace = -unbounded;
  const auto signed_axis = [&](int index) { return index < 3 ? axes[index] : -axes[index - 3]; };
  for (int first = 0; first < 6; ++first) {
    for (int second = 0; second < 6; ++second) {
      if (first % 3 == second % 3) continue;
      const Double3 x = signed_axis(first), y = signed_axis(second), z = cross(x, y);
      if (const double trace = x.x + y.y + z.z; trace > best_trace) {
        best_trace = trace;
        best = {{x, y, z}};
      }
    }
  }
  return best;
}

Quat without_noise(const Quat& q) {
  const auto clean = [](float value) { return std::abs(value) < least_rotation ? 0 : value; };
  return {clean(q.x), clean(q.y), clean(q.z), q.w};
}

}  // namespace

FitBox bounding_box(std::span<const Double3> points, const Matrix& axes) {
  FitBox box{axes};
  for (const Double3& point : points) box.include(point);
  return box;
}

std::array<Double3, 8> corners_of(const FitBox& box) {
  std::array<Double3, 8> corners;
  for (int index = 0; index < 8; ++index) corners[index] = box.corner(index);
  return corners;
}

double gap_between(const FitBox& first, const FitBox& second) {
  const auto along_axes_of = [](const FitBox& box, const FitBox& other) {
    const Double3 middle = box.local(other.center());
    const Double3 half =
        aligned_half_size(scaled(transposed(box.axes) * other.axes, other.size() / 2));
    return largest(max(box.low - (middle + half), (middle - half) - box.high));
  };
  return std::max(along_axes_of(first, second), along_axes_of(second, first));
}

Matrix axes_from(const Double3& normal, const Double3& along) {
  // Crossing twice keeps the axes at right angles even when `along` is nearly the normal.
  const Double3 x = unit_or(cross(cross(normal, along), normal), perpendicular(normal));
  return {{x, cross(normal, x), normal}};
}

Result<Box> box_around(std::span<const Double3> points, const Matrix& axes,
                       const Rounding* rounding) {
  const Quat rotation = without_noise(to_quat(nearest_to_identity(axes)));
  const Matrix rounded_axes = rotation_matrix(rotation);

  Double3 center = bounding_box(points, rounded_axes).center();
  if (rounding != nullptr) center = rounding->rounded(center);

  Double3 half;
  for (const Double3& point : points) {
    half = max(half, abs(transposed_times(rounded_axes, point - center)));
  }
  if (rotation != Quat{}) half += all_axes(rotated_box_padding * largest(half));
  if (largest(half) > Rounding::largest_float) {
    return Error{ErrorCode::too_large, "a box would be too large for a float"};
  }
  return Box{
      to_point(center), {rounded_up(half.x), rounded_up(half.y), rounded_up(half.z)}, rotation};
}

}  // namespace nestbox::detail::baking
