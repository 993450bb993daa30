// What it costs to grow a part around some points, in phantom hits per real hit.
#pragma once

#include "bake/packed.hpp"
#include "bake/unit_mesh.hpp"

namespace nestbox::detail::baking {

/// Refers to the parts, and follows them as they grow.
class GrowthCosts {
 public:
  GrowthCosts(const UnitMesh& mesh, std::span<const Fit> fits,
              std::span<const LineSet> lines_at_stake)
      : mesh_(mesh), fits_(fits), lines_at_stake_(lines_at_stake) {}

  struct Choice {
    std::uint32_t part;
    double growth;  // How far the farthest point is outside it.
  };

  Choice cheapest_for(std::span<const Double3> points) const;
  double cost_of(std::uint32_t part, std::span<const Double3> points) const;
  /// How far the point is outside the nearest part.
  double height_of(const Double3& point) const;

 private:
  double cost_of_hull(const Fit&, std::span<const Double3> points) const;

  const UnitMesh& mesh_;
  std::span<const Fit> fits_;
  std::span<const LineSet> lines_at_stake_;
};

}  // namespace nestbox::detail::baking
