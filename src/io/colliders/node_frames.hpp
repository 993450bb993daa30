// Carries a part from the frame of a node into model space.
#pragma once

#include <nestbox/parts.hpp>
#include <nestbox/result.hpp>

#include "math/matrix.hpp"

namespace nestbox::detail {

/// An affine map that can be undone.
struct NodeFrame {
  Matrix linear;
  Double3 origin;
};

/// From a 4 x 4 matrix, column by column.
Result<NodeFrame> node_frame(const std::array<double, 16>& matrix);

/// A hull is mapped exactly, and so is a box, which shear turns into a hull. A round part stays
/// round, and its radius takes the largest scale. Fails for a cylinder whose caps would slant.
Result<Part> to_model_space(const Part&, const NodeFrame&);

}  // namespace nestbox::detail
