// The search for tight boxes.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "bake/unit_mesh.hpp"

namespace nestbox::detail::baking {

/// At most `max_boxes` boxes that hold the whole mesh, as `bound` does. Time is in proportion to
/// `effort`, which is 1 for a full bake. Gives nothing once `report`, told the share done, says no.
std::optional<std::vector<Slabs>> search_boxes(const UnitMesh&, const Slabs& bound,
                                               std::size_t max_boxes, double effort,
                                               const std::function<bool(double)>& report);

}  // namespace nestbox::detail::baking
