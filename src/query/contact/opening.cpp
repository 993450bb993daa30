#include "query/contact/opening.hpp"

#include "model/inside.hpp"

namespace nestbox::detail {

namespace {

/// The inside never reaches past the bounding box, as it could under a tile with no bottom.
Translation way_out_of_bounds(const Posed& mesh, const Double3& point) {
  const Double3 offset = point - mesh.middle();
  const double pad = culling_pad * mesh.model->reach;
  const Double3 depths =
      times(mesh.model->half_size + Double3{pad, pad, pad}, abs(mesh.scale)) - abs(offset);
  const int axis = largest_axis(-depths);
  return {depths[axis], unit_vector(axis) * std::copysign(1.0, offset[axis])};
}

float winding_at(const Posed& mesh, const Double3& point) {
  return insideness(*mesh.model, mesh.model->interior->winding, mesh.to_model(point));
}

/// The direction in which the winding number falls most, over `step` to either side.
Double3 downhill(const Posed& mesh, const Double3& point, double step) {
  const auto fall = [&](int axis) {
    const Double3 offset = unit_vector(axis) * step;
    return winding_at(mesh, point - offset) - winding_at(mesh, point + offset);
  };
  return unit_or({fall(0), fall(1), fall(2)}, {});
}

/// How far it is to the outside along a normal, by bisection, if that is within `range`.
std::optional<Translation> way_along(const Posed& mesh, const Double3& point, const Double3& normal,
                                     double range, double clearance) {
  const auto is_outside = [&](double distance) {
    return !encloses(*mesh.model, mesh.to_model(point + normal * distance));
  };
  if (normal == Double3{} || !is_outside(range)) return std::nullopt;

  double inside = 0, outside = range;
  while (inside < (1 - opening_precision) * outside && outside > clearance) {
    const double middle = inside > 0 ? (inside + outside) / 2 : outside / 4;
    (is_outside(middle) ? outside : inside) = middle;
  }
  return Translation{outside, normal};
}

/// The winding number is an estimate, with small steps in it. A wide slope outweighs those, and is
/// tried first. A way that is shorter than that slope is wide may be among the steps, so it is
/// sought again at its own scale, and to each side.
std::optional<Translation> way_downhill(const Posed& mesh, const Double3& point, double range,
                                        double clearance) {
  if (winding_at(mesh, point) > far_from_opening) return std::nullopt;
  const double wide = range * opening_slope_step;
  auto way = way_along(mesh, point, downhill(mesh, point, wide), range, clearance);
  if (!way || way->depth > wide) return way;
  const auto try_along = [&](const Double3& normal) {
    const double shorter = way->depth * (1 - opening_precision);
    way = way_along(mesh, point, normal, shorter, clearance).value_or(*way);
  };
  try_along(downhill(mesh, point, way->depth));
  const Double3 normal = way->normal, u = perpendicular(normal), v = cross(normal, u);
  for (const Double3& side : {u, v, -u, -v})
    try_along(unit_or(normal + side * opening_tilt, normal));
  return way;
}

}  // namespace

std::optional<Translation> way_through_opening(const Posed& mesh, const Double3& point,
                                               double range, double clearance) {
  if (mesh.model->interior->winding.closed) return std::nullopt;
  const Translation to_bounds = way_out_of_bounds(mesh, point);
  std::optional<Translation> way = way_downhill(mesh, point, range, clearance);
  if (to_bounds.depth < (way ? way->depth : range)) way = to_bounds;
  if (way) way->depth += clearance;
  return way;
}

}  // namespace nestbox::detail
