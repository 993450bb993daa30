// The minimum-area rectangle around points seen along an axis, by rotating calipers.
#pragma once

#include <span>

#include "bake/fit_box.hpp"

namespace nestbox::detail::baking {

/// The box around the points that has the unit vector `up` as its z axis, and the least area
/// seen from there.
FitBox upright_box(std::span<const Double3> points, const Double3& up);

}  // namespace nestbox::detail::baking
