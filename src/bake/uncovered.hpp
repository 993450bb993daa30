// The polygons of a mesh's surface that lie outside some parts, by exact clipping.
#pragma once

#include <span>
#include <vector>

#include "bake/fit.hpp"

namespace nestbox::detail::baking {

/// The pieces of the polygon that are in none of the boxes and hulls. Round parts are passed over.
std::vector<Polygon> pieces_outside(Polygon, std::span<const Fit* const>);

struct BarePatch {
  Double3 point;  // In no part.
  double area;    // Beside a round part, an estimate.
  std::uint32_t triangle;
};

/// How wide a gap must be to count as a hole, for a mesh with this diagonal whose center is `reach`
/// from the origin. Writing the same numbers as floats could have made a narrower one.
inline double hole_tolerance(double diagonal, double reach) {
  return 1e-6 * diagonal + 0x1p-24 * reach;
}

/// The triangles and parts are in unit space. Between round parts, a gap narrower than `resolution`
/// may go unseen.
std::vector<BarePatch> uncovered_surface(std::size_t triangle_count,
                                         FunctionRef<Corners(std::size_t)> corners_of_triangle,
                                         std::span<const Fit>, double resolution);

}  // namespace nestbox::detail::baking
