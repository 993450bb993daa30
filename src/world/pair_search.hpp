// The search of the whole octree for items that overlap.
#pragma once

#include <cstdint>
#include <vector>

#include "world/octree.hpp"

namespace nestbox::detail {

struct ItemPair {
  std::uint32_t a, b;
};

/// Each two items whose bounds may overlap, once, in no order.
std::vector<ItemPair> nearby_pairs(const Octree&);

}  // namespace nestbox::detail
