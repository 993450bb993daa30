// Searches for a rotation on a few extreme points, then fits the box to all of them.
#include "model/bound.hpp"

#include <algorithm>
#include <vector>

#include "math/oriented_box.hpp"

namespace nestbox::detail {
namespace {

/// A rotated box must be this much smaller than the one along the model's own axes.
constexpr double worth_turning = 0.98;

struct Extent {
  Double3 least, most;

  Extent(std::span<const Double3> points, const Matrix& axes)
      : least(transposed_times(axes, points[0])), most(least) {
    for (const Double3& point : points) {
      const Double3 local = transposed_times(axes, point);
      least = min(least, local);
      most = max(most, local);
    }
  }

  /// The volume with a little added to each side, so that flat boxes compare by area.
  [[nodiscard]] double cost() const {
    const Double3 size = most - least;
    const double extra = 1e-3 * largest(size);
    return (size.x + extra) * (size.y + extra) * (size.z + extra);
  }
};

/// The outermost points toward the faces, edges and corners of a cube.
std::vector<Double3> extreme_points(std::span<const Double3> points) {
  std::vector<Double3> extremes;
  for (int code = 14; code < 27; ++code) {
    const int x = code % 3 - 1, y = code / 3 % 3 - 1, z = code / 9 - 1;
    const Double3 direction(x, y, z);
    Double3 lowest = points[0], highest = lowest;
    double least = dot(lowest, direction), most = least;
    for (const Double3& point : points) {
      const double along = dot(point, direction);
      if (along < least) least = along, lowest = point;
      if (along > most) most = along, highest = point;
    }
    for (const Double3& point : {lowest, highest}) {
      if (std::ranges::find(extremes, point) == extremes.end()) extremes.push_back(point);
    }
  }
  return extremes;
}

/// Turns about one axis at a time, by ever smaller steps, while that shrinks the box.
Matrix refined(std::span<const Double3> points, Matrix axes) {
  double least = Extent(points, axes).cost();
  for (int halvings = 2; halvings < 9; ++halvings) {
    const double step = 1.0 / (1 << halvings);
    for (int trial = 0; trial < 12; ++trial) {
      Double3 rotation;
      rotation[trial % 3] = trial % 2 == 0 ? step : -step;
      const Matrix rotated = axes * rotation_matrix(rotation.x, rotation.y, rotation.z, 1);
      if (const double cost = Extent(points, rotated).cost(); cost < least) {
        least = cost;
        axes = rotated;
      }
    }
  }
  return axes;
}

}  // namespace

Quat bound_rotation(std::span<const Double3> points, std::span<const Matrix> hints) {
  const std::vector<Double3> extremes = extreme_points(points);
  const Matrix hint = std::ranges::min(
      hints, {}, [&](const Matrix& axes) { return Extent(extremes, axes).cost(); });

  Quat rotation;
  Extent extent(points, Matrix{});
  for (const Matrix& axes : {hint, refined(extremes, hint)}) {
    const Quat rounded = to_quat(axes);
    const Extent rotated(points, rotation_matrix(rounded));
    if (rotated.cost() < worth_turning * extent.cost()) rotation = rounded, extent = rotated;
  }
  return rotation;
}

Box BoundFit::box() const {
  const Double3 half = (most_ - least_) * 0.5;
  return {to_point(axes_ * (least_ + half)),
          {rounded_up(half.x), rounded_up(half.y), rounded_up(half.z)},
          rotation_};
}

}  // namespace nestbox::detail
