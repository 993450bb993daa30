// The inside test of a model, in its own space.
#pragma once

#include <cstdint>
#include <nestbox/queries.hpp>
#include <optional>

#include "model/model_data.hpp"
#include "model/part_filter.hpp"
#include "model/winding.hpp"

namespace nestbox::detail {

/// The lowest box of a box model that holds or touches the point.
std::optional<std::uint32_t> box_at(const ModelData&, const Double3& point,
                                    const PartFilter* = nullptr);

/// What a ray that culls solids takes as the model's reach, so that its padding covers their swell.
inline double culling_reach(const ModelData& model, const Double3& stretch) {
  if (stretch == no_stretch) return model.reach;
  return model.reach + model.swell(stretch) / (smallest(stretch) * culling_pad);
}

/// Whether any solid holds or touches the point.
bool any_solid_at(const ModelData&, const Double3& stretch, const Double3& point,
                  const PartFilter*);

inline bool solids_contain(const ModelData& model, const Double3& stretch, const Double3& point,
                           const PartFilter* filter = nullptr) {
  return model.is_near(point, culling_pad * culling_reach(model, stretch)) &&
         any_solid_at(model, stretch, point, filter);
}

/// Whether the point touches a triangle of a mesh model.
bool touches_surface(const ModelData&, const Double3& point, const PartFilter* = nullptr);

/// The lowest triangle that is within `distance` of the point, which is at most a few tolerances.
std::optional<std::uint32_t> triangle_at(const ModelData&, const Double3& point, double distance);

/// Works out on which side of the surface a cell lies that the surface does not cross.
Side settle_cell(const ModelData&, const CellGrid::Cell&);

/// What the grid of a solid mesh knows about the point: `mixed` if it takes a closer look.
inline Side rough_side(const ModelData& model, const Double3& point) {
  if (!model.may_contain(point)) return Side::outside;
  const CellGrid::Cell cell = model.interior->grid.cell_at(point);
  const Side side = model.interior->grid.side(cell);
  return side == Side::unknown ? settle_cell(model, cell) : side;
}

/// Whether a solid mesh encloses the point. On the surface itself, either answer may come.
inline bool encloses(const ModelData& model, const Double3& point) {
  const Side side = rough_side(model, point);
  if (side != Side::mixed) return side == Side::inside;
  return insideness(model, model.interior->winding, point) > barely_inside;
}

/// Whether it is a solid mesh, and the filter leaves it its inside.
inline bool has_interior(const ModelData& model, const PartFilter* filter) {
  return model.interior && accepts(filter, no_part);
}

/// For a mesh or boxes.
inline bool model_contains(const ModelData& model, const Double3& point,
                           const PartFilter* filter = nullptr) {
  if (!has_interior(model, filter)) {
    return model.may_contain(point) && (model.is_mesh() ? touches_surface(model, point, filter)
                                                        : box_at(model, point, filter).has_value());
  }
  const Side side = rough_side(model, point);
  if (side != Side::mixed) return side == Side::inside;
  return encloses(model, point) || touches_surface(model, point, filter);
}

}  // namespace nestbox::detail
