// The pair cache. Only pairs with a body that has changed are tested again.
#pragma once

#include <cstdint>
#include <nestbox/world.hpp>
#include <span>
#include <vector>

#include "world/broad_phase/pair_search.hpp"

namespace nestbox::detail {

/// A sorted list of pairs, and the bodies that have changed since its last refresh.
class PairList {
 public:
  void add_slot() { is_changed_.push_back(0); }
  void reserve(std::size_t slot_count) {
    is_changed_.reserve(slot_count);
    changed_.reserve(slot_count);
  }
  void mark_changed(std::uint32_t index) {
    if (is_changed_[index] != 0) return;
    is_changed_[index] = 1;
    changed_.push_back(index);
  }

  [[nodiscard]] bool is_changed(std::uint32_t index) const { return is_changed_[index] != 0; }
  [[nodiscard]] std::span<const std::uint32_t> changed() const { return changed_; }
  [[nodiscard]] std::span<const BodyPair> pairs() const { return pairs_; }

  /// Puts `fresh`, which is sorted, in place of the pairs that have a changed body, which go to
  /// `stale`.
  void refresh(std::span<const BodyPair> fresh, std::vector<BodyPair>& stale);

 private:
  std::vector<BodyPair> pairs_;
  std::vector<std::uint8_t> is_changed_;
  std::vector<std::uint32_t> changed_;
};

/// The working memory of a refresh. It is kept, so that a frame need not allocate.
struct PairScratch {
  std::vector<ItemPair> overlapping, sorted;
  std::vector<BodyPair> fresh, stale;
};

}  // namespace nestbox::detail
