// Slack: the one-sided Hausdorff distance from some parts to a mesh.
#pragma once

#include <span>

#include "bake/fit.hpp"
#include "bake/unit_mesh.hpp"

namespace nestbox::detail::baking {

/// The largest distance from the outer skin of the parts to the solid mesh, in unit space. If the
/// mesh is hollow, their insides count too.
double measure_slack(const UnitMesh&, std::span<const Fit>);

}  // namespace nestbox::detail::baking
