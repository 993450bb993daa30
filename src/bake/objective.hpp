// What the search minimizes: phantom hits, plus a part of the slack.
#pragma once

#include <span>

#include "bake/distance_grid.hpp"
#include "bake/packed.hpp"
#include "bake/random.hpp"

namespace nestbox::detail::baking {

/// The box, with room for the search to move it.
Slabs surroundings_of(const Slabs& box);

/// About `count` random lines pass close by the boxes or through them, and a few more through the
/// rest of `bound`. These are the ones that miss the mesh. Their weights add up to the share of
/// phantom hits that they would be.
LineSet draw_phantom_lines(const UnitMesh&, std::span<const Slabs> boxes, const Slabs& bound,
                           std::size_t count, Random&);

/// The parts of the cost that add up over boxes.
struct Burden {
  double area = 0;
  /// The slack's eighth power: the root of their sum is near the largest, but feels the others.
  double slack_power = 0;

  static Burden of(const Slabs& box, const DistanceGrid&);
  friend Burden operator+(const Burden& a, const Burden& b) {
    return {a.area + b.area, a.slack_power + b.slack_power};
  }

  double cost() const;
};

}  // namespace nestbox::detail::baking
