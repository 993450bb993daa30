// Slack: the one-sided Hausdorff distance from some boxes to a mesh.
#pragma once

#include <span>

#include "bake/unit_mesh.hpp"

namespace nestbox::detail::baking {

/// The largest distance from the outer skin of the boxes to the solid mesh, in unit space.
double measure_slack(const UnitMesh&, std::span<const FitBox> boxes);

}  // namespace nestbox::detail::baking
