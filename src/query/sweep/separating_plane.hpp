// A plane that has kept one pair of parts apart, tried on others. Where shapes rest on each other,
// one plane does for most pairs, and often for the whole shapes.
#pragma once

#include "convex/motion_bound.hpp"
#include "query/pair.hpp"

namespace nestbox::detail {

/// It is fixed to the larger shape.
class SeparatingPlane {
 public:
  /// Holds for `horizon` from the moment at which the pair is posed, and `a` and `b` move as given.
  /// `normal` is in the world's axes, from b to a. `a` is thicker by `margin`.
  SeparatingPlane(const Pair&, const MovingPart& a, const MovingPart& b, const Double3& normal,
                  double horizon, double margin);

  /// Whether the parts overlap along the normal by no more than `depth`. Parts that are both within
  /// `flat` of the plane could be on either side of each other, so they must not leave it.
  [[nodiscard]] bool parts(Slots, double depth, double flat) const;
  /// The same for the whole shapes, if the larger one ends about where its part in `slots` does.
  [[nodiscard]] bool parts_shapes(Slots, double depth) const;

 private:
  [[nodiscard]] PartSlot base_slot(Slots slots) const { return a_moves_ ? slots.b : slots.a; }

  bool a_moves_;
  const Posed &mover_, &base_;
  // Each is in the frame of its shape.
  Double3 base_up_;
  HeightBound heights_;
  double rounding_;  // The radii, and the margin.
};

}  // namespace nestbox::detail
