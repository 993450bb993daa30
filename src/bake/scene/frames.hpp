// What the baker needs to know of a node's affine frame, which may be sheared or singular.
#pragma once

#include "bake/fit.hpp"
#include "math/node_frames.hpp"

namespace nestbox::detail::baking {

/// The singular value decomposition of a frame's linear part.
class Stretch {
 public:
  explicit Stretch(const NodeFrame&);

  double least() const { return smallest(scales_); }
  double most() const { return largest(scales_); }
  /// True if the frame has no inverse that is worth more than the rounding of its floats.
  bool is_flat() const { return least() <= 1e-6 * most(); }
  /// True if a round part, which takes the largest scale, would be notably too wide.
  bool is_uneven() const { return most() > 1.1 * least(); }

  /// The point nearest to `near` that the frame takes to within `noise` of `point` along each of
  /// its principal axes, if there is one. It serves for a frame with no inverse.
  std::optional<Double3> preimage(const Double3& point, const Double3& near, double noise) const;

 private:
  NodeFrame frame_;
  Matrix axes_, images_;  // Each has its columns at right angles.
  Double3 scales_;
};

/// A box around the image of a box.
FitBox posed_bound(const FitBox&, const NodeFrame&);

/// A part as AnimatedModel poses it: a round one stays round, and the others are mapped exactly.
Fit posed_fit(const Fit&, const NodeFrame&);

/// A posed cylinder keeps its ends square to its axis, so it can miss the rim of its exact image.
/// This is how much longer it must be at each end to make up for that.
double rim_overhang(const Cylinder&, const NodeFrame&);
Cylinder lengthened(const Cylinder&, double at_each_end);

}  // namespace nestbox::detail::baking
