// The oriented box of least volume, for any points.
#pragma once

#include <span>

#include "bake/fit_box.hpp"

namespace nestbox::detail::baking {

/// The axes of the smallest box around at least one point.
Result<Matrix> smallest_box_axes(std::span<const Double3> points);

/// The model's own axes if their box is as small as that of `axes`, and otherwise `axes`.
Matrix own_axes_if_as_good(std::span<const Double3> points, const Matrix& axes);

}  // namespace nestbox::detail::baking
