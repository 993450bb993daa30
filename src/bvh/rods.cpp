#include "bvh/rods.hpp"

#include "math/rotation.hpp"

namespace nestbox::detail {
namespace {

/// A subtree's grain, which is the mean direction of its long edges, and its consecutive leaves.
struct Bundle {
  Double3 grain;
  std::uint32_t first_leaf = 0, last_leaf = 0;

  void add(const Double3& other) { grain += other * std::copysign(1.0, dot(grain, other)); }
};

template <class Visit>
void for_each_corner_in(std::span<const TriangleLeaf> leaves, const Visit& visit) {
  for (const TriangleLeaf& leaf : leaves) {
    for (int lane = 0; lane < width; ++lane) visit(leaf.base.get(lane)), visit(leaf.apex.get(lane));
  }
}

void fit_rod(Rods& rods, int lane, const Double3& box_center, const Double3& grain,
             std::span<const TriangleLeaf> leaves) {
  const Matrix axes = frame_along(grain, {});
  Double3 least{infinity, infinity, infinity}, most = -least;
  for_each_corner_in(leaves, [&](const Double3& corner) {
    const Double3 local = transposed_times(axes, corner - box_center);
    least = min(least, local), most = max(most, local);
  });
  const Double3 half = (most - least) * 0.5, center = axes * (least + half);

  constexpr double least_slenderness = 2;  // Below it, the child's box does as well.
  if (half.x <= least_slenderness * std::max(half.y, half.z)) {
    rods.center.set(lane, {}), rods.span.set(lane, {}), rods.radius[lane] = Rods::unbounded;
    return;
  }
  double square = 0;
  for_each_corner_in(leaves, [&](const Double3& corner) {
    square = std::max(square, length_squared(cross(corner - box_center - center, axes[0])));
  });
  rods.center.set(lane, to_vec3(center)), rods.span.set(lane, to_vec3(axes[0] * half.x));
  rods.radius[lane] = static_cast<float>(std::sqrt(square));
}

Bundle fit_rods_under(std::span<const Node> nodes, std::span<const TriangleLeaf> leaves,
                      NodeRef ref, std::span<Rods> rods) {
  Bundle bundle{{}, ref.index(), ref.index()};
  if (ref.is_leaf()) {
    const TriangleLeaf& leaf = leaves[ref.index()];
    for (const int lane : leaf.parts.lanes()) {
      const auto [a, b, c] = leaf.triangle(lane);
      for (const Double3& edge : {b - a, c - b, a - c}) bundle.add(edge * length(edge));
    }
    return bundle;
  }
  const Node& node = nodes[ref.index()];
  for (const int lane : ref.lanes()) {
    const Bundle child = fit_rods_under(nodes, leaves, node.children[lane], rods);
    fit_rod(rods[ref.index()], lane, (Double3(node.low().get(lane)) + node.high().get(lane)) / 2,
            child.grain, leaves.subspan(child.first_leaf, child.last_leaf - child.first_leaf + 1));
    bundle.add(child.grain);
    if (lane == 0) bundle.first_leaf = child.first_leaf;
    bundle.last_leaf = child.last_leaf;
  }
  return bundle;
}

}  // namespace

bool needs_rods(MeshView mesh, double leaf_half_areas) {
  // Half the area of a box around a round patch is up to about three times the patch's.
  constexpr double most_looseness = 8;
  double area = 0;
  for (const auto& [a, b, c] : mesh.triangles) {
    const Double3 corner = mesh.vertices[a];
    area += length(cross(mesh.vertices[b] - corner, mesh.vertices[c] - corner)) / 2;
  }
  return leaf_half_areas > most_looseness * area;
}

void fit_rods(std::span<const Node> nodes, std::span<const TriangleLeaf> leaves, NodeRef root,
              std::span<Rods> rods) {
  fit_rods_under(nodes, leaves, root, rods);
  rods.back().radius[0] = Rods::unbounded;  // The root's.
}

}  // namespace nestbox::detail
