// Convex hulls by Qhull, with the edges that the search for the smallest box follows.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "bake/fit_box.hpp"

namespace nestbox::detail::baking {

struct EdgeHull {
  struct Edge {
    std::uint32_t from, to;     // Vertices.
    std::uint32_t left, right;  // Faces, on the same sides of every edge.
  };

  std::vector<Double3> vertices;
  std::vector<Double3> normals;  // Of the triangular faces, at unit length.
  std::vector<double> areas;     // Of the faces.
  std::vector<Edge> edges;
};

/// `bound` is a roughly tight box around the points, and must have volume.
Result<EdgeHull> qhull_of(std::span<const Double3> points, const FitBox& bound);

}  // namespace nestbox::detail::baking
