// What the tree's leaves hold: eight parts, laid out for SIMD. Spare lanes repeat the last part.
#pragma once

#include "math/lanes.hpp"
#include "math/nearest.hpp"
#include "model/tree.hpp"

namespace nestbox::detail {

struct TriangleLeaf {
  std::array<Vectors, 3> corners;  // In the caller's order.
  LeafParts parts;

  [[nodiscard]] Corners triangle(int lane) const {
    return {corners[0].get(lane), corners[1].get(lane), corners[2].get(lane)};
  }
};
static_assert(sizeof(TriangleLeaf) == 320);

/// Rounded to float, for culling. ModelData has the exact boxes.
struct BoxLeaf {
  Vectors center, half_size;
  std::array<Vectors, 3> axes;
  LeafParts parts;
};
static_assert(sizeof(BoxLeaf) == 512);

}  // namespace nestbox::detail
