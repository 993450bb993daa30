// What the search minimizes: phantom hits per real hit, plus the burden of the boxes themselves.
#pragma once

#include <span>

#include "bake/distance_grid.hpp"
#include "bake/packed.hpp"
#include "bake/random.hpp"

namespace nestbox::detail::baking {

/// The box, grown by about as far as the search moves it.
FitBox surroundings_of(const FitBox& box);

/// Draws about `count` random lines through the surroundings of the boxes, and a few through the
/// rest of `bound`, and keeps those that miss the mesh. Each weighs what it would add to the cost.
LineSet draw_phantom_lines(const UnitMesh&, std::span<const FitBox> boxes, const FitBox& bound,
                           double count, Random&);

/// The terms of the cost that depend on one box alone.
struct Burden {
  double price = 0;
  /// The slack's eighth power. The root of their sum is a smooth maximum (the 8-norm).
  double slack_power = 0;

  friend Burden operator+(const Burden& a, const Burden& b) {
    return {a.price + b.price, a.slack_power + b.slack_power};
  }

  double cost() const;
};

class BurdenScale {
 public:
  BurdenScale(DistanceGrid distances, std::size_t max_boxes)
      : distances_(std::move(distances)), max_boxes_(static_cast<double>(max_boxes)) {}

  /// A small cost that breaks ties in favor of fewer, smaller boxes on the model's own axes.
  double price_of(const FitBox&) const;
  Burden burden_of(const FitBox&) const;

 private:
  DistanceGrid distances_;
  double max_boxes_;
};

}  // namespace nestbox::detail::baking
