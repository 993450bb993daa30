// fit_box, fit_upright_box and convex_hull: one part around points.
#include <nestbox/bake.hpp>
#include <string>

#include "bake/calipers.hpp"
#include "bake/enclosing_hull.hpp"
#include "bake/smallest_box.hpp"

namespace nestbox {
namespace detail::baking {
namespace {

Result<std::vector<Double3>> checked_points(std::span<const Vec3> points) {
  if (points.empty()) return Error{ErrorCode::invalid_input, "there are no points to fit"};
  for (std::size_t index = 0; index < points.size(); ++index) {
    if (!is_finite(points[index])) {
      return Error{ErrorCode::invalid_input, "point " + std::to_string(index) + " is not finite"};
    }
  }
  return std::vector<Double3>(points.begin(), points.end());
}

}  // namespace
}  // namespace detail::baking

Result<Box> fit_box(std::span<const Vec3> points) {
  using namespace detail::baking;
  const auto checked = checked_points(points);
  if (!checked) return checked.error();
  const auto axes = smallest_box_axes(*checked);
  if (!axes) return axes.error();
  return box_around(*checked, *axes, nullptr);
}

Result<Box> fit_upright_box(std::span<const Vec3> points, const Vec3& up) {
  using namespace detail;
  using namespace detail::baking;
  if (!is_finite(up) || up == Vec3{}) {
    return Error{ErrorCode::invalid_input, "the up direction must be finite and not zero"};
  }
  const auto checked = checked_points(points);
  if (!checked) return checked.error();

  const Double3 direction = Double3(up) / length(up);
  Matrix axes = upright_box(*checked, direction).axes;
  if (largest(abs(direction)) == 1) axes = own_axes_if_as_good(*checked, axes);
  return box_around(*checked, axes, nullptr);
}

Result<Hull> convex_hull(std::span<const Vec3> points, int max_vertices) {
  using namespace detail::baking;
  if (max_vertices < fewest_hull_vertices) {
    return Error{ErrorCode::invalid_input, "max_vertices must be at least 4"};
  }
  const auto checked = checked_points(points);
  if (!checked) return checked.error();
  return enclosing_hull(*checked, max_vertices, {}, [](const detail::Double3&) { return false; });
}

}  // namespace nestbox
