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

/// Down the slope of the winding number, by bisection, to where it is outside.
std::optional<Translation> way_downhill(const Posed& mesh, const Double3& point, double range,
                                        double clearance) {
  const ModelData& model = *mesh.model;
  const auto winding = [&](const Double3& step) {
    return insideness(model, model.interior->winding, mesh.to_model(point + step));
  };
  if (winding({}) > far_from_opening) return std::nullopt;
  // Wide enough to outweigh the error of the estimate, and narrow enough to be the slope here.
  const double step = range * opening_slope_step;
  const auto fall = [&](int axis) {
    return winding(unit_vector(axis) * -step) - winding(unit_vector(axis) * step);
  };
  const Double3 normal = unit_or({fall(0), fall(1), fall(2)}, {});
  const auto is_outside = [&](double distance) {
    return !encloses(model, mesh.to_model(point + normal * distance));
  };
  if (normal == Double3{} || !is_outside(range)) return std::nullopt;

  double inside = 0, outside = range;
  while (inside < (1 - opening_precision) * outside && outside > clearance) {
    const double middle = inside > 0 ? (inside + outside) / 2 : outside / 4;
    (is_outside(middle) ? outside : inside) = middle;
  }
  return Translation{outside, normal};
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
