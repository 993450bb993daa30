#include "bake/smallest_box.hpp"

#include <algorithm>
#include <vector>

#include "bake/calipers.hpp"
#include "bake/hull_fit.hpp"

namespace nestbox::detail::baking {
namespace {

// Sizes below this share of the longest are within the rounding of float coordinates.
constexpr double flatness = 1e-6;

/// A box on the long axis and the widest direction across it: within a small factor of the best.
FitBox rough_bound(std::span<const Double3> points) {
  const auto farthest = [&](const Double3& from, const auto& measure) {
    return *std::ranges::max_element(points, {},
                                     [&](const Double3& p) { return measure(p - from); });
  };
  const Double3 start = farthest(points.front(), length_squared);
  const Double3 along = unit_or(farthest(start, length_squared) - start, {1, 0, 0});
  const Double3 across =
      farthest(start, [&](const Double3& v) { return length_squared(cross(v, along)); }) - start;
  return bounding_box(points, axes_from(along, across));
}

}  // namespace

Result<Matrix> smallest_box_axes(std::span<const Double3> points) {
  // Offsets from one of the points keep their precision however far away they all are.
  std::vector<Double3> offsets;
  offsets.reserve(points.size());
  for (const Double3& point : points) offsets.push_back(point - points.front());

  const FitBox rough = rough_bound(offsets);
  if (smallest(rough.size()) <= flatness * largest(rough.size())) {
    return own_axes_if_as_good(offsets, upright_box(offsets, rough.axes[1]).axes);
  }
  const Result<EdgeHull> hull = qhull_of(offsets, rough);
  if (!hull) return hull.error();
  const Result<FitBox> best = smallest_around_hull(*hull, rough);
  if (!best) return best.error();
  return own_axes_if_as_good(hull->vertices, best->axes);
}

Matrix own_axes_if_as_good(std::span<const Double3> points, const Matrix& axes) {
  const FitBox own = bounding_box(points), rotated = bounding_box(points, axes);
  // With a little thickness, flat boxes compare by area, and lines by length.
  const double thickness = flatness * flatness * largest(own.size());
  const double limit = rotated.grown(thickness).volume() * (1 + flatness);
  return own.grown(thickness).volume() <= limit ? own.axes : axes;
}

}  // namespace nestbox::detail::baking
