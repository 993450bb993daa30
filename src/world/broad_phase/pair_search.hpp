// All pairs of overlapping items, by one traversal of the octree.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "world/broad_phase/octree.hpp"

namespace nestbox::detail {

struct ItemPair {
  std::uint32_t a, b;
};

/// A list that drops unwanted pairs once it grows long. A heap of bodies that may not pair has a
/// quadratic number of them, while in a short list it is quicker to leave them for later.
class FoundPairs {
 public:
  /// Empties `pairs`, and then fills it.
  FoundPairs(std::vector<ItemPair>& pairs, std::function<bool(const ItemPair&)> is_wanted)
      : is_wanted_(std::move(is_wanted)), pairs_(pairs) {
    pairs_.clear();
  }

  void push_back(const ItemPair& pair) {
    if (pairs_.size() < long_list || is_wanted_(pair)) pairs_.push_back(pair);
  }

 private:
  static constexpr std::size_t long_list = 1 << 20;

  std::function<bool(const ItemPair&)> is_wanted_;
  std::vector<ItemPair>& pairs_;
};

/// Adds each two items whose bounds may overlap, once, in no order.
void add_nearby_pairs(const Octree&, FoundPairs&);

}  // namespace nestbox::detail
