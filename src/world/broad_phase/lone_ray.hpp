// Traversal of the octree for one short ray, by the box around it.
#pragma once

#include <array>
#include <nestbox/primitives.hpp>

#include "world/broad_phase/octree.hpp"

namespace nestbox::detail {

/// The listings that a ray may meet, in no order. An item may come from several nodes.
struct FewListings {
  std::array<Listing, 4 * ProxyList::block_size> listings;
  std::size_t count = 0;
};

/// For a valid ray. Returns false if it is too long for this search, or meets too much.
[[nodiscard]] bool match_lone_ray(const Octree&, const Ray&, std::uint32_t layers, FewListings&);

}  // namespace nestbox::detail
