// Sealing: divides all of a mesh among some parts, by exact clipping, and grows each around its
// share.
#pragma once

#include <span>
#include <vector>

#include "bake/packed.hpp"
#include "bake/unit_mesh.hpp"

namespace nestbox::detail::baking {

struct Sealed {
  /// Each holds its share, but for a hull, which is as it was given.
  std::vector<Fit> fits;
  /// For each hull, points whose convex hull holds its share. With a mirror, that is its share of
  /// one half, and of the other half's image.
  std::vector<std::vector<Double3>> contents;
  /// False for a part that the others leave nothing to.
  std::vector<bool> is_needed;
  /// A point of the mesh from each gap that was closed.
  std::vector<Double3> witnesses;

  void drop_idle_parts();
};

/// Covers these triangles and the solid with at least one part. Each tries not to grow across its
/// `lines_at_stake`.
Sealed seal(const UnitMesh&, std::span<const std::uint32_t> triangles, std::vector<Fit>,
            std::span<const LineSet> lines_at_stake);

}  // namespace nestbox::detail::baking
