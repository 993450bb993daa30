// The search for tight boxes. docs/baking.md gives its steps.
#pragma once

#include <optional>
#include <vector>

#include "bake/unit_mesh.hpp"
#include "bake/work_meter.hpp"

namespace nestbox::detail::baking {

/// At most `max_boxes` boxes that hold the whole mesh, as `bound` does. Time is in proportion to
/// `effort`, which is 1 for a full bake. Gives nothing if it is canceled.
std::optional<std::vector<FitBox>> search_boxes(const UnitMesh&, const FitBox& bound,
                                                std::size_t max_boxes, double effort,
                                                const Progress&);

}  // namespace nestbox::detail::baking
