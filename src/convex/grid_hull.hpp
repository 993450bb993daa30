// The exact convex hull of points with integer coordinates.
#pragma once

#include <array>
#include <cstdint>
#include <nestbox/mesh.hpp>
#include <vector>

namespace nestbox::detail {

/// No coordinate may be beyond 2^29, so that products fit.
using GridPoint = std::array<std::int64_t, 3>;

struct GridFace {
  Triangle corners;  // Counterclockwise from outside.
  GridPoint normal;  // Twice the area long, and never zero.
};

/// Points that have no volume get copies one step away, which are added to them.
std::vector<GridFace> grid_hull(std::vector<GridPoint>& points);

}  // namespace nestbox::detail
