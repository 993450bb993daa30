// A tight part of a given form around sample points: the step that the search repeats.
#pragma once

#include "bake/packed.hpp"
#include "bake/work_meter.hpp"

namespace nestbox::detail::baking {

/// The kinds of part that a search may use.
struct Palette {
  std::vector<Kind> kinds;  // The cheapest first.
  std::size_t hull_vertices = 0;

  bool has(Kind kind) const { return std::ranges::find(kinds, kind) != kinds.end(); }
  /// The kind that fits most things best.
  Kind most_general() const {
    return has(Kind::box) && !has(Kind::hull) ? Kind::box : kinds.back();
  }
};

/// Holds every point, to within the rounding of floats. It is empty if there are none.
///
/// A hull takes the planes of an inner hull with up to `hull_vertices`, each moved out to the
/// farthest point. That is about as tight as an outer hull with so many vertices, and far quicker.
Fit fit_around(const PointSet&, Form, std::size_t hull_vertices, WorkMeter&);

}  // namespace nestbox::detail::baking
