// A smaller hull with no more vertices around the same points, by projected gradient descent.
#pragma once

#include "bake/edge_collapse.hpp"

namespace nestbox::detail::baking {

struct OuterHull {
  std::vector<Double3> vertices;
  double area;
};

/// The hull of `vertices`, scaled about its middle until it just holds the points. Nothing if it is
/// flat.
std::optional<OuterHull> scaled_around(std::span<const Double3> points,
                                       std::span<const Double3> vertices);

/// The same, after the vertices have been moved to where they need less area. It may be no better.
std::optional<OuterHull> relaxed_around(std::span<const Double3> points,
                                        std::vector<Double3> vertices, IsHidden);

}  // namespace nestbox::detail::baking
