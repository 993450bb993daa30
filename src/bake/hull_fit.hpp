// The search for the box of least volume around a convex hull.
#pragma once

#include "bake/hull.hpp"

namespace nestbox::detail::baking {

/// `bound` is the one that the hull was built with.
Result<Slabs> smallest_around_hull(const Hull&, const Slabs& bound);

}  // namespace nestbox::detail::baking
