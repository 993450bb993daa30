#include <cmath>

#include "io/colliders/exports.hpp"
#include "math/matrix.hpp"

namespace nestbox::detail {
namespace {

/// MuJoCo refuses a flat box, and in Godot bodies fall through one. This share of the longest side
/// of any box is too thin to see, and still a thousand times a float's precision.
constexpr double least_thickness = 1e-4;

float float_at_least(double value) {
  const auto nearest = static_cast<float>(value);
  return nearest < value ? std::nextafter(nearest, infinity) : nearest;
}

Box box_for_engines(const Box& box, double least_half_size) {
  const Matrix axes = rotation_matrix(box.rotation);
  const Double3 drift = Double3(to_vec3(box.center)) - box.center;
  const Double3 half = max(box.half_size + abs(transposed_times(axes, drift)),
                           {least_half_size, least_half_size, least_half_size});
  return {box.center,
          {float_at_least(half.x), float_at_least(half.y), float_at_least(half.z)},
          to_quat(axes)};
}

}  // namespace

std::vector<Box> boxes_for_engines(std::span<const Box> boxes) {
  double longest = 0;
  for (const Box& box : boxes) longest = std::max(longest, largest(box.half_size));
  const double least_half_size = least_thickness * (longest > 0 ? longest : 1);

  std::vector<Box> result;
  result.reserve(boxes.size());
  for (const Box& box : boxes) result.push_back(box_for_engines(box, least_half_size));
  return result;
}

}  // namespace nestbox::detail
