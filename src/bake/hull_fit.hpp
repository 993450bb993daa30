// The minimum-volume oriented bounding box of a convex hull.
#pragma once

#include "bake/qhull.hpp"

namespace nestbox::detail::baking {

/// `bound` is the one that the hull was built with.
Result<FitBox> smallest_around_hull(const EdgeHull&, const FitBox& bound);

}  // namespace nestbox::detail::baking
