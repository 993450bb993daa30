// What the search minimizes: phantom hits per real hit, plus the burden of the parts themselves.
#pragma once

#include <span>

#include "bake/distance_grid.hpp"
#include "bake/packed.hpp"
#include "bake/samples.hpp"

namespace nestbox::detail::baking {

/// The box, grown by about as far as the search moves it.
FitBox surroundings_of(const FitBox& box);

/// Draws about `count` random lines through the surroundings of the boxes, and a few through the
/// rest of `bound`, and keeps those that miss the mesh. Each weighs what it would add to the cost.
LineSet draw_phantom_lines(const UnitMesh&, std::span<const FitBox> boxes, const FitBox& bound,
                           double count, Random&);

/// Segments through the air, along the mesh's flat faces. They give a cost to air that few lines
/// cross without going on to hit the mesh: beside a wide floor, or in a room.
std::vector<WeightedLine> draw_skimming_shots(const UnitMesh&, const Samples&, double count,
                                              Random&);

/// The terms of the cost that depend on one part alone.
struct Burden {
  double price = 0;
  /// The slack's eighth power. The root of their sum is a smooth maximum (the 8-norm).
  double slack_power = 0;
  /// The same for its excess over the tolerance.
  double excess_power = 0;

  friend Burden operator+(const Burden& a, const Burden& b) {
    return {a.price + b.price, a.slack_power + b.slack_power, a.excess_power + b.excess_power};
  }

  double cost() const;
};

class BurdenScale {
 public:
  BurdenScale(DistanceGrid distances, std::size_t max_parts, Kind cheapest)
      : distances_(std::move(distances)),
        max_parts_(static_cast<double>(max_parts)),
        cheapest_(cheapest) {}

  /// A small cost that breaks ties in favor of fewer, smaller and cheaper parts, and of boxes on
  /// the model's own axes.
  double price_of(const Fit&) const;
  Burden burden_of(const Fit&) const;

 private:
  DistanceGrid distances_;
  double max_parts_;
  Kind cheapest_;  // Of those allowed.
};

}  // namespace nestbox::detail::baking
