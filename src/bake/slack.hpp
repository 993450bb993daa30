// How far some boxes stand off from a mesh.
#pragma once

#include <span>

#include "bake/unit_mesh.hpp"

namespace nestbox::detail::baking {

/// The largest distance from the outer skin of the boxes to the solid mesh, in unit space.
double measure_slack(const UnitMesh&, std::span<const Slabs> boxes);

}  // namespace nestbox::detail::baking
