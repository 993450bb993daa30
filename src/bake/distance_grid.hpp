// A sampled distance field with trilinear interpolation, which the search reads millions of times.
#pragma once

#include <array>
#include <vector>

#include "bake/fit.hpp"
#include "bake/unit_mesh.hpp"

namespace nestbox::detail::baking {

class DistanceGrid {
 public:
  /// About `node_count` distances, in and just around `bound`.
  DistanceGrid(const UnitMesh&, const FitBox& bound, double node_count);

  /// The largest distance from the skin of the part to the solid mesh, less the grid's own error.
  double slack_of(const Fit&) const;

 private:
  double distance_at(const Double3& position) const;

  FitBox extent_;
  double spacing_;
  std::array<int, 3> nodes_{};
  std::vector<float> distances_;  // In spacings, with x running fastest.
};

}  // namespace nestbox::detail::baking
