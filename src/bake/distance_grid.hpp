// A sampled distance field with trilinear interpolation, which the search reads millions of times.
#pragma once

#include <array>
#include <vector>

#include "bake/fit.hpp"
#include "bake/unit_mesh.hpp"

namespace nestbox::detail::baking {

class DistanceGrid {
 public:
  /// About `node_count` distances, in and just around `bound`. Near the mesh, finer ones follow a
  /// `tolerance` that is not zero.
  DistanceGrid(const UnitMesh&, const FitBox& bound, double node_count, double tolerance);

  struct Slack {
    double distance = 0;  // The largest from the part to the solid mesh, less the grid's own error.
    double excess = 0;    // By how many tolerances it is too large, or nearly so.
  };
  Slack slack_of(const Fit&) const;

 private:
  struct FineNode {
    std::uint64_t key = 0;
    float distance = 0;
  };

  double distance_at(const Double3& position) const;
  double fine_distance_at(const Double3& position) const;

  const UnitMesh* mesh_;
  FitBox extent_;
  double spacing_;
  std::array<int, 3> nodes_{};
  std::vector<float> distances_;  // In spacings, with x running fastest.

  // In spacings too.
  double fine_spacing_ = 0, limit_ = 0;
  mutable std::vector<FineNode> fine_nodes_;  // A cache, which changes no answer.
};

}  // namespace nestbox::detail::baking
