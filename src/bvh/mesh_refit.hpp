// Keeps a tree of triangles fitted while their vertices move.
#pragma once

#include <memory>

#include "bvh/quads.hpp"
#include "bvh/refit.hpp"

namespace nestbox::detail {

/// One for each copy of the tree. The vertices of a mesh that it takes must be followed by one more
/// float, since they are read four floats at a time.
class MeshRefit {
 public:
  /// Builds and fits the tree, with neither slabs nor rods: they cost more than the rest of a fit.
  MeshRefit(TriangleBvh&, MeshView);

  /// Returns true if triangles have changed slots. It does not allocate.
  bool refit(TriangleBvh&, MeshView);

 private:
  struct AsBuilt {
    std::vector<Quad> quads;
    std::vector<std::uint32_t> leaf_starts;  // Among the quads. One more marks the end.
  };
  struct LeafVertices {
    std::array<std::uint32_t, width> base, apex;
  };

  TreeCost fit(TriangleBvh&, MeshView) const;
  /// Fills the leaves with the quads, in the order of `items_` or as they were built.
  void place(TriangleBvh&, MeshView, bool as_built);

  std::shared_ptr<const AsBuilt> built_;
  std::vector<LeafVertices> vertices_;
  std::vector<RefitItem> items_;
  TreeCost sorted_cost_;
};

}  // namespace nestbox::detail
