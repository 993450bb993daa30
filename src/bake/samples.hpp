// Sample points on and in a mesh. The search works on these rather than on the triangles.
#pragma once

#include <vector>

#include "bake/packed.hpp"
#include "bake/random.hpp"
#include "bake/unit_mesh.hpp"

namespace nestbox::detail::baking {

struct Samples {
  /// What the parts must hold.
  PointSet points;
  /// For each point, the axes of the triangle that it came from, or else the model's own.
  std::vector<Matrix> axes;

  /// If not negative, every point is reflected to the positive side of the mirror across this axis.
  int mirror_axis = -1;
  /// The points from the first to before the second are spread evenly over the triangles' area.
  std::array<std::size_t, 2> on_faces{};

  void add(Double3 point, Matrix point_axes = {}) {
    if (mirror_axis >= 0 && point[mirror_axis] < 0) {
      point = reflected(point, mirror_axis);
      for (Double3& axis : point_axes.columns) axis = reflected(axis, mirror_axis);
      point_axes[0] = -point_axes[0];
    }
    points.add(to_vec3(point));
    axes.push_back(point_axes);
  }
};

/// About `count` points: on the vertices, sharp edges and faces, and in the solid within `bound`.
Samples sample_mesh(const UnitMesh&, const FitBox& bound, double count, Random&);

}  // namespace nestbox::detail::baking
