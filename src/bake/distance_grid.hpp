// The distance to a mesh, roughly and quickly: the search asks for it millions of times.
#pragma once

#include <array>
#include <vector>

#include "bake/unit_mesh.hpp"

namespace nestbox::detail::baking {

class DistanceGrid {
 public:
  /// About `node_count` distances, in and just around `bound`.
  DistanceGrid(const UnitMesh&, const Slabs& bound, double node_count);

  /// The largest distance from the faces of the box to the solid mesh, less the grid's own error.
  double slack_of(const Slabs& box) const;

 private:
  double distance_at(const Double3& position) const;

  Slabs extent_;
  double spacing_;
  std::array<int, 3> nodes_{};
  std::vector<float> distances_;  // In spacings, with x running fastest.
};

}  // namespace nestbox::detail::baking
