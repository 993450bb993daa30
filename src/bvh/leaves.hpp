// The layout of a leaf: eight parts, side by side for SIMD. Spare lanes repeat the last part.
#pragma once

#include <nestbox/mesh.hpp>

#include "bvh/aabb.hpp"
#include "math/lanes.hpp"
#include "math/nearest.hpp"
#include "math/oriented_box.hpp"

namespace nestbox::detail {

/// The caller's indices of a leaf's parts, in rising order.
using LeafParts = std::array<std::uint32_t, width>;

struct TriangleLeaf {
  using Geometry = MeshView;

  std::array<Vectors, 3> corners;  // In the caller's order.
  LeafParts parts;

  [[nodiscard]] Corners triangle(int lane) const {
    return {corners[0].get(lane), corners[1].get(lane), corners[2].get(lane)};
  }
  /// Copies the parts out of the geometry, and returns their bounds.
  Aabb fill(Geometry);
};
static_assert(sizeof(TriangleLeaf) == 320);

/// Rounded to float, for culling. ModelData has the exact boxes.
struct BoxLeaf {
  using Geometry = std::span<const OrientedBox>;

  Vectors center, half_size;
  std::array<Vectors, 3> axes;
  LeafParts parts;

  Aabb fill(Geometry);
};
static_assert(sizeof(BoxLeaf) == 512);

}  // namespace nestbox::detail
