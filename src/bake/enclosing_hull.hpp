// A hull of few vertices, all of them floats, that holds given points.
#pragma once

#include <nestbox/parts.hpp>

#include "bake/edge_collapse.hpp"
#include "bake/rounding.hpp"

namespace nestbox::detail::baking {

inline constexpr int fewest_hull_vertices = 4;

/// The corners of a box of this half size around each point.
std::vector<Double3> widened(std::span<const Double3> points, const Double3& margin);

/// The points' own hull if its vertices are floats and few enough, and otherwise a larger one.
/// There must be a point. Fails if a vertex does not fit a float.
Result<Hull> enclosing_hull(std::span<const Double3> points, std::size_t max_vertices,
                            const Rounding&, IsHidden);

/// The same around the points and their mirror images, and exactly symmetric. It takes twice the
/// fewest vertices.
Result<Hull> symmetric_hull(std::span<const Double3> points, std::size_t max_vertices,
                            const Rounding&, IsHidden);

/// The hull of any points, however flat.
Fit exact_hull_fit(std::span<const Double3> points);

}  // namespace nestbox::detail::baking
