// A floating-point filter for the overlap of two parts, which pays when one of them is a hull.
#pragma once

#include "convex/box_filters.hpp"
#include "convex/convex.hpp"

namespace nestbox::detail {

/// Yes if the parts overlap, no if they are over `tolerance` apart, and unsure of a close call.
/// Neither may be swept.
Verdict parts_overlap(const Convex& a, const Convex& b, double tolerance);

}  // namespace nestbox::detail
