// A model's oriented bound. It is quick rather than least; fit_box finds the least.
#pragma once

#include <nestbox/primitives.hpp>
#include <span>

#include "math/matrix.hpp"

namespace nestbox::detail {

/// A box around `points`. `hints` are rotations that are likely to suit them.
Box oriented_bound(std::span<const Double3> points, std::span<const Matrix> hints);

/// The rotation whose first axis is along `edge`, and whose third is nearest to `normal`.
Matrix frame_along(const Double3& edge, const Double3& normal);

}  // namespace nestbox::detail
