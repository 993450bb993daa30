// The best turn of a box about one of its axes, by rotating calipers.
#pragma once

#include <span>

#include "bake/slabs.hpp"

namespace nestbox::detail::baking {

/// The box around the points that has the unit vector `up` as its z axis, and the least area
/// seen from there.
Slabs upright_slabs(std::span<const Double3> points, const Double3& up);

}  // namespace nestbox::detail::baking
