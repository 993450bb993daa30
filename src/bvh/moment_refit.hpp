// Integrals over the triangles of a mesh that deforms, in float and eight at a time: for each
// component, which tell whether it is inside out, and for each subtree, which give its dipole.
#pragma once

#include "bvh/solid_angle.hpp"

namespace nestbox::detail {

/// About the middle of the tree's bounds, with half their diagonal as the unit of length.
struct FloatMoments {
  std::array<float, 3> normal;    // The sum of the normals, each as long as its triangle is large.
  float height;                   // The sum of dot(normal, centroid).
  std::array<float, 3> position;  // The sum of the centroids, each times its area.
  float area;
};

/// How often the triangle in each lane of a leaf counts, and its component.
struct LeafWeights {
  Floats weights;
  LaneTags components;
};

/// One for each copy of the tree.
class MomentRefit {
 public:
  MomentRefit() = default;
  explicit MomentRefit(const TriangleBvh& tree) : leaves_(tree.leaves.size()) {}

  // Neither allocates.

  /// Call it whenever triangles change their slots or their weights. Both lists are by part.
  void weigh(const TriangleBvh&, PartWeights, std::span<const std::uint32_t> components);
  /// If there are no dipoles to fit, as for a closed mesh, it sums only the heights.
  void refit(const TriangleBvh&, std::span<FloatMoments> components, std::span<Dipoles>) const;

 private:
  std::vector<LeafWeights> leaves_;
};

}  // namespace nestbox::detail
