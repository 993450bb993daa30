// The way from the caller's index of a part to its leaf, in as few bits as name a leaf.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace nestbox::detail {

class PartMap {
 public:
  PartMap() = default;
  PartMap(std::size_t parts, std::size_t leaves)
      : bits_(std::bit_width(leaves)), words_(parts * bits_ / 32 + 2) {}

  void clear() { std::ranges::fill(words_, 0); }
  /// A part cannot change its leaf until the map is cleared.
  void set(std::uint32_t part, std::uint32_t leaf) {
    const std::uint64_t start = part * bits_, placed = std::uint64_t{leaf} << start % 32;
    words_[start / 32] |= static_cast<std::uint32_t>(placed);
    words_[start / 32 + 1] |= static_cast<std::uint32_t>(placed >> 32);
  }

  [[nodiscard]] std::uint32_t leaf_of(std::uint32_t part) const {
    const std::uint64_t start = part * bits_;
    const std::uint64_t both = std::uint64_t{words_[start / 32 + 1]} << 32 | words_[start / 32];
    return static_cast<std::uint32_t>(both >> start % 32) & ((1U << bits_) - 1);
  }

 private:
  std::uint64_t bits_ = 0;
  std::vector<std::uint32_t> words_;
};

}  // namespace nestbox::detail
