// Packet traversal of the octree for many short rays at once, such as a frame's bullets.
//
// One ray alone mostly waits for memory: for a cell, then for its proxies, then for an item. A
// group goes through each step together, side by side in SIMD lanes, while memory fetches for the
// next step.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <nestbox/primitives.hpp>
#include <span>

#include "world/broad_phase/octree.hpp"

namespace nestbox::detail {

struct RayMatches {
  static constexpr std::size_t max_rays = 128;

  struct Match {
    std::uint32_t ray, item;
  };

  /// Each ray with each item whose bounds it may meet. A match may come twice.
  std::array<Match, 8 * max_rays> matches;
  std::size_t count = 0;
  /// The rays that are too long for this search, or meet too much. Their matches are incomplete.
  std::bitset<max_rays> refused;
};

/// For `max_rays` rays at most. They need not be valid. `layers` has those that each ray
/// wants, or is empty if every ray wants all.
void match_short_rays(const Octree&, std::span<const Ray>, std::span<const std::uint32_t> layers,
                      RayMatches&);

}  // namespace nestbox::detail
