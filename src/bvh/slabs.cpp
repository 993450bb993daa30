#include "bvh/slabs.hpp"

#include <algorithm>

namespace nestbox::detail {
namespace {

/// A subtree's mean normal, and its leaves, which are consecutive.
struct Patch {
  Double3 normal;
  std::uint32_t first_leaf = 0, last_leaf = 0;

  /// The two sides of a thin part face apart, and yet share one slab.
  void add(const Double3& other) { normal += other * std::copysign(1.0, dot(normal, other)); }
};

/// The high bits of `high`, raised by `step`, beside those of `low`, rounded to nearest.
float packed(double high, std::uint32_t step, double low) {
  const auto bits = [](double value) {
    return std::bit_cast<std::uint32_t>(static_cast<float>(value));
  };
  return std::bit_cast<float>(((bits(high) + step) & 0xFFFF0000) | (bits(low) + 0x8000) >> 16);
}

void fit_slab(Slabs& slabs, int lane, const Double3& center, const Double3& direction,
              std::span<const TriangleLeaf> leaves) {
  // No number may be subnormal, since arithmetic on those is slow.
  constexpr double least_component = 0x1p-20;
  slabs.x[lane] = packed(std::abs(direction.x) < least_component ? least_component : direction.x, 0,
                         direction.y);
  slabs.half[lane] = packed(0, 0, direction.z);
  const Vec3 normal = slabs.normal(lane);
  Floats low, high;
  low.fill(infinity), high.fill(-infinity);
  for (const TriangleLeaf& leaf : leaves) {
    for (const Vectors* corners : {&leaf.base, &leaf.apex}) {
      const Vectors& corner = *corners;
#pragma GCC unroll 1  // Unrolled, it is not vectorized.
      for (int i = 0; i < width; ++i) {
        const float along =
            corner[0][i] * normal.x + corner[1][i] * normal.y + corner[2][i] * normal.z;
        low[i] = low[i] < along ? low[i] : along;
        high[i] = high[i] > along ? high[i] : along;
      }
    }
  }
  const double least = std::ranges::min(low), most = std::ranges::max(high);
  slabs.middle[lane] = static_cast<float>((least + most) / 2 - dot(center, normal));
  slabs.half[lane] = packed(std::max<double>((most - least) / 2, tiny), 0xFFFF, direction.z);
}

Patch fit_under(std::span<const Node> nodes, std::span<const TriangleLeaf> leaves, NodeRef ref,
                std::span<Slabs> slabs) {
  Patch patch{{}, ref.index(), ref.index()};
  if (ref.is_leaf()) {
    const TriangleLeaf& leaf = leaves[ref.index()];
    for (int lane = 0; lane < width; lane += 2) {
      // The product of a quad's diagonals is the sum of its triangles' normals.
      const bool is_pair = !leaf.parts[lane + 1].is_spare();
      const Double3 start = leaf.base.get(lane), other = is_pair ? leaf.apex.get(lane + 1) : start;
      if (!leaf.parts[lane].is_spare())
        patch.add(cross(leaf.base.get(lane + 1) - start, leaf.apex.get(lane) - other));
    }
    return patch;
  }
  for (const int lane : ref.lanes()) {
    const Node& node = nodes[ref.index()];
    const Patch child = fit_under(nodes, leaves, node.children[lane], slabs);
    fit_slab(slabs[ref.index()], lane, (Double3(node.low().get(lane)) + node.high().get(lane)) / 2,
             unit_or(child.normal, {}),
             leaves.subspan(child.first_leaf, child.last_leaf - child.first_leaf + 1));
    patch.add(child.normal);
    if (lane == 0) patch.first_leaf = child.first_leaf;
    patch.last_leaf = child.last_leaf;
  }
  return patch;
}

}  // namespace

void fit_slabs(std::span<const Node> nodes, std::span<const TriangleLeaf> leaves, NodeRef root,
               std::span<Slabs> slabs) {
  fit_under(nodes, leaves, root, slabs);
}

}  // namespace nestbox::detail
