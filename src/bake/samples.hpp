// Sample points on and in a mesh. The search works on these rather than on the triangles.
#pragma once

#include <vector>

#include "bake/packed.hpp"
#include "bake/random.hpp"
#include "bake/unit_mesh.hpp"

namespace nestbox::detail::baking {

struct Samples {
  /// What the boxes must hold.
  PointSet points;
  /// For each point, the axes of the triangle that it came from, or else the model's own.
  std::vector<Matrix> axes;

  void add(const Double3& point, const Matrix& point_axes = {}) {
    points.add(to_vec3(point));
    axes.push_back(point_axes);
  }
};

/// About `count` points: on the vertices, sharp edges and faces, and in the solid within `bound`.
Samples sample_mesh(const UnitMesh&, const FitBox& bound, double count, Random&);

}  // namespace nestbox::detail::baking
