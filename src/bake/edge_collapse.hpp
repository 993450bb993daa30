// Fewer vertices for a convex hull, which only grows: the progressive hulls of Sander and others
// (2000), here kept convex.
#pragma once

#include "bake/polytope.hpp"

namespace nestbox::detail::baking {

/// True for a point where a vertex does no harm, such as in the solid.
using IsHidden = FunctionRef<bool(const Double3&)>;

/// The hull's coordinates must be within 2^32 of zero. They stay within 2^34.
inline constexpr int collapse_grid_bits = 32;

/// Replaces the ends of the cheapest edge by one vertex beyond both, until at most `max_vertices`
/// are left, and on while that is nearly free. It can get stuck before, as it does on a box.
void collapse_edges(Polytope&, std::size_t max_vertices, IsHidden);

}  // namespace nestbox::detail::baking
