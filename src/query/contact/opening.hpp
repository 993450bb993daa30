// The way out of an open mesh through a hole, where its inside ends with no triangle to say so.
#pragma once

#include "convex/sat.hpp"
#include "query/posed.hpp"

namespace nestbox::detail {

/// For a point inside a solid mesh, in its own frame. Nothing if there is none within `range`. The
/// point ends up outside by at least `clearance`.
std::optional<Translation> way_through_opening(const Posed& mesh, const Double3& point,
                                               double range, double clearance);

}  // namespace nestbox::detail
