// A broad-phase proxy in one word: an item's number, and its AABB quantized to 32nds of a cell.
//
// The box is six fields: the low corner, then the high one counted down from the cell's far side.
// Two boxes overlap when no field of one exceeds the opposite field of the other, counted the same
// way. With a spare bit above each field to borrow from, one subtraction compares all six.
//
// Three more bits tell along which axes the box starts before the cell. Two boxes may overlap in
// several cells, but in only one of those do they have no such axis in common.
#pragma once

#include <cstdint>

#include "world/broad_phase/grid.hpp"

namespace nestbox::detail {

class PackedProxy {
 public:
  static constexpr int coordinate_bits = 5;
  static constexpr int field_bits = coordinate_bits + 1, corner_bits = 3 * field_bits;
  static constexpr int box_bits = 2 * corner_bits, item_shift = box_bits + 3;
  static constexpr std::uint32_t max_items = 1U << (64 - item_shift);

  PackedProxy() = default;
  /// `clipped` is the item's box clipped to a cell of this level; `start` is its low corner before.
  PackedProxy(std::uint32_t item, const GridPoint& start, const GridBox& clipped, int level)
      : word_(std::uint64_t{item} << item_shift | axes_that_differ(start, clipped.low) << box_bits |
              (packed(clipped.high, level) ^ corner_mask) << corner_bits |
              packed(clipped.low, level)) {}

  [[nodiscard]] std::uint32_t item() const {
    return static_cast<std::uint32_t>(word_ >> item_shift);
  }

 private:
  friend class ProxyProbe;
  static constexpr std::uint64_t corner_mask = 0b011111'011111'011111;

  static std::uint64_t packed(const GridPoint& point, int level) {
    const auto field = [&](int axis) {
      const auto coordinate = static_cast<std::uint64_t>(point[axis]) >> (level - coordinate_bits);
      return coordinate % (1U << coordinate_bits) << axis * field_bits;
    };
    return field(0) | field(1) | field(2);
  }

  static std::uint64_t axes_that_differ(const GridPoint& a, const GridPoint& b) {
    return std::uint64_t{a[0] != b[0]} | std::uint64_t{a[1] != b[1]} << 1 |
           std::uint64_t{a[2] != b[2]} << 2;
  }

  std::uint64_t word_;
};

static_assert(sizeof(PackedProxy) == 8);

/// A box to test the proxies of one cell against.
class ProxyProbe {
 public:
  explicit ProxyProbe(PackedProxy proxy) {
    const std::uint64_t flipped = ~proxy.word_;
    word_ = (flipped >> PackedProxy::corner_bits & PackedProxy::corner_mask) |
            (flipped & PackedProxy::corner_mask) << PackedProxy::corner_bits | spare_bits |
            start_bits;
    tested_bits_ = spare_bits | (proxy.word_ & start_bits);
  }
  ProxyProbe(const GridPoint& start, const GridBox& clipped, int level)
      : ProxyProbe(PackedProxy(0, start, clipped, level)) {}

  /// From corners that are packed already. It meets a proxy in every cell that they share.
  ProxyProbe(std::uint64_t low, std::uint64_t high)
      : word_(high | (low ^ PackedProxy::corner_mask) << PackedProxy::corner_bits | spare_bits),
        tested_bits_(spare_bits) {}
  /// The same, from a box within a cell of this level.
  ProxyProbe(const GridBox& box, int level)
      : ProxyProbe(PackedProxy::packed(box.low, level), PackedProxy::packed(box.high, level)) {}

  [[nodiscard]] std::uint64_t word() const { return word_; }
  [[nodiscard]] std::uint64_t tested_bits() const { return tested_bits_; }

  /// True if the boxes may overlap and this is the one cell that reports the pair.
  [[nodiscard]] bool meets(PackedProxy proxy) const {
    return (~(word_ - proxy.word_) & tested_bits_) == 0;
  }

 private:
  static constexpr std::uint64_t spare_bits = 0b100000'100000'100000'100000'100000'100000;
  static constexpr std::uint64_t start_bits = std::uint64_t{0b111} << PackedProxy::box_bits;

  std::uint64_t word_, tested_bits_;
};

}  // namespace nestbox::detail
