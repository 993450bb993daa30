// A second bound for each child of a node: two parallel planes. Around a patch of a smooth surface
// they are far tighter than the box, which makes the distance between two meshes quick to find.
#pragma once

#include <span>

#include "bvh/leaves.hpp"
#include "bvh/node.hpp"

namespace nestbox::detail {

/// A normal is about of unit length, or zero. Along it, from the center of the child's box, the
/// slab reaches `half` either side of `middle`.
///
/// To save room, the low 16 bits of `x` are the high bits of y, and those of `half` are z's.
struct Slabs {
  Floats x, half, middle;

  static float low_bits_of(float both) {
    return std::bit_cast<float>(std::bit_cast<std::uint32_t>(both) << 16);
  }
  [[nodiscard]] Vec3 normal(int lane) const {
    return {x[lane], low_bits_of(x[lane]), low_bits_of(half[lane])};
  }
};
static_assert(sizeof(Slabs) == 96);

/// Fits one for each of the nodes, whose boxes must be fitted already.
void fit_slabs(std::span<const Node>, std::span<const TriangleLeaf>, NodeRef root,
               std::span<Slabs>);

}  // namespace nestbox::detail
