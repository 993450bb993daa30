#include "model/inside.hpp"

#define HWY_TARGET_INCLUDE "model/inside.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each SIMD target.

#include "bvh/ray_walk-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {
namespace {

SIMD_FLATTEN std::optional<std::uint32_t> find_box_at(const ModelData& model, const Double3& point,
                                                      const PartFilter* filter) {
  std::optional<std::uint32_t> lowest;
  walk_at(model.box_tree, model.reach, point, [&](BoxView found) {
    const std::uint32_t part = found.index();
    if (lowest && *lowest < part) return false;
    const OrientedBox& box = model.boxes[part];
    if (largest(abs(box.to_local(point)) - box.half_size - model.margin(box)) <= 0 &&
        accepts(filter, part))
      lowest = part;
    return false;
  });
  return lowest;
}

SIMD_FLATTEN bool find_solid_at(const ModelData& model, const Double3& stretch,
                                const Double3& point, const PartFilter* filter) {
  return walk_at(model.box_tree, culling_reach(model, stretch), point, [&](BoxView found) {
    return PaddedSolid(model.solids[found.index()], stretch, model.half_size,
                       double_error * model.reach)
               .holds(point) &&
           accepts(filter, found.index());
  });
}

SIMD_FLATTEN std::optional<std::uint32_t> find_triangle_at(const ModelData& model,
                                                           const Double3& point, double distance) {
  std::optional<std::uint32_t> lowest;
  walk_at(model.triangles, model.reach, point, [&](TriangleView part) {
    if ((!lowest || part.index() < *lowest) &&
        distance_to_triangle(point, part.triangle()) <= distance)
      lowest = part.index();
    return false;
  });
  return lowest;
}

SIMD_FLATTEN bool find_surface_at(const ModelData& model, const Double3& point,
                                  const PartFilter* filter) {
  return walk_at(model.triangles, model.reach, point, [&](TriangleView part) {
    return distance_to_triangle(point, part.triangle()) <= model.tolerance() &&
           accepts(filter, part.index());
  });
}

}  // namespace
}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nestbox::detail {

HWY_EXPORT(find_box_at);
HWY_EXPORT(find_solid_at);
HWY_EXPORT(find_surface_at);
HWY_EXPORT(find_triangle_at);

std::optional<std::uint32_t> box_at(const ModelData& model, const Double3& point,
                                    const PartFilter* filter) {
  return HWY_DYNAMIC_DISPATCH(find_box_at)(model, point, filter);
}

bool any_solid_at(const ModelData& model, const Double3& stretch, const Double3& point,
                  const PartFilter* filter) {
  return HWY_DYNAMIC_DISPATCH(find_solid_at)(model, stretch, point, filter);
}

std::optional<std::uint32_t> triangle_at(const ModelData& model, const Double3& point,
                                         double distance) {
  return HWY_DYNAMIC_DISPATCH(find_triangle_at)(model, point, distance);
}

bool touches_surface(const ModelData& model, const Double3& point, const PartFilter* filter) {
  return HWY_DYNAMIC_DISPATCH(find_surface_at)(model, point, filter);
}

Side settle_cell(const ModelData& model, const CellGrid::Cell& cell) {
  const Interior& interior = *model.interior;
  const float winding = insideness(model, interior.winding, interior.grid.center(cell));
  const Side side = winding > clearly_inside    ? Side::inside
                    : winding < clearly_outside ? Side::outside
                                                : Side::mixed;
  // Around a closed mesh the winding number changes only across the surface.
  if (interior.winding.closed) {
    interior.grid.settle_run(cell, side);
  } else {
    interior.grid.settle(cell, side);
  }
  return side;
}

}  // namespace nestbox::detail
#endif
