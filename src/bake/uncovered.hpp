// The polygons of a mesh's surface that lie outside some parts, by exact clipping.
#pragma once

#include <span>
#include <vector>

#include "bake/fit.hpp"
#include "bake/unit_mesh.hpp"

namespace nestbox::detail::baking {

/// The pieces of the polygon that are in none of the boxes and hulls. Round parts are passed over.
std::vector<Polygon> pieces_outside(Polygon, std::span<const Fit* const>);

struct BarePatch {
  Double3 point;  // In no part.
  double area;    // Beside a round part, an estimate.
  std::uint32_t triangle;
};

/// Between round parts, a gap narrower than `resolution` may go unseen.
std::vector<BarePatch> uncovered_surface(const UnitMesh&, std::span<const Fit>, double resolution);

}  // namespace nestbox::detail::baking
