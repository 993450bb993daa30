// What a cell knows of an item, in one word: its number, and its box in 32nds of the cell.
//
// The box is six fields: the low corner, then the high one counted down from the cell's far side.
// Two boxes overlap when no field of one exceeds the opposite field of the other, counted the same
// way. With a spare bit above each field to borrow from, one subtraction compares all six.
//
// Three more bits tell along which axes the box starts before the cell. Two boxes may overlap in
// several cells, but in only one of those do they have no such axis in common.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "math/lanes.hpp"
#include "world/grid.hpp"

namespace nestbox::detail {

class Entry {
 public:
  static constexpr int coordinate_bits = 5;
  static constexpr int field_bits = coordinate_bits + 1, corner_bits = 3 * field_bits;
  static constexpr int box_bits = 2 * corner_bits, item_shift = box_bits + 3;
  static constexpr std::uint32_t max_items = 1U << (64 - item_shift);

  Entry() = default;
  /// `part` is what the item's box, which starts at `start`, has in a cell of this level.
  Entry(std::uint32_t item, const GridPoint& start, const GridBox& part, int level)
      : word_(std::uint64_t{item} << item_shift | axes_that_differ(start, part.low) << box_bits |
              (packed(part.high, level) ^ corner_mask) << corner_bits | packed(part.low, level)) {}

  [[nodiscard]] std::uint32_t item() const {
    return static_cast<std::uint32_t>(word_ >> item_shift);
  }

 private:
  friend class EntryProbe;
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

static_assert(sizeof(Entry) == 8);

/// A box to test the entries of one cell against.
class EntryProbe {
 public:
  explicit EntryProbe(Entry entry) {
    const std::uint64_t flipped = ~entry.word_;
    word_ = (flipped >> Entry::corner_bits & Entry::corner_mask) |
            (flipped & Entry::corner_mask) << Entry::corner_bits | spare_bits | start_bits;
    tested_bits_ = spare_bits | (entry.word_ & start_bits);
  }
  EntryProbe(const GridPoint& start, const GridBox& part, int level)
      : EntryProbe(Entry(0, start, part, level)) {}

  /// From corners that are packed already. It meets an entry in every cell that they share.
  EntryProbe(std::uint64_t low, std::uint64_t high)
      : word_(high | (low ^ Entry::corner_mask) << Entry::corner_bits | spare_bits),
        tested_bits_(spare_bits) {}

  [[nodiscard]] std::uint64_t word() const { return word_; }
  [[nodiscard]] std::uint64_t tested_bits() const { return tested_bits_; }

  /// Whether the boxes may overlap, and if they do, that this is the one cell to say so.
  [[nodiscard]] bool meets(Entry entry) const {
    return (~(word_ - entry.word_) & tested_bits_) == 0;
  }

 private:
  static constexpr std::uint64_t spare_bits = 0b100000'100000'100000'100000'100000'100000;
  static constexpr std::uint64_t start_bits = std::uint64_t{0b111} << Entry::box_bits;

  std::uint64_t word_, tested_bits_;
};

/// The entries of a cell, in no order. They are stored in whole blocks, for SIMD to read.
class EntryList {
 public:
  static constexpr std::size_t block_size = 16;
  using Block = std::span<const Entry, block_size>;

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const Entry* begin() const { return slots_.data(); }
  [[nodiscard]] const Entry* end() const { return slots_.data() + size_; }
  /// `first` is a multiple of the block size.
  [[nodiscard]] Block block_from(std::size_t first) const {
    return Block(&slots_[first], block_size);
  }

  /// Which places of that block hold an entry.
  [[nodiscard]] LaneSet used_from(std::size_t first) const {
    return LaneSet::first(static_cast<int>(std::min(size_ - first, block_size)));
  }

  void add(Entry entry) {
    if (size_ == slots_.size()) slots_.resize(size_ + block_size);
    slots_[size_++] = entry;
  }
  /// The item must be there.
  void remove(std::uint32_t item) {
    *std::ranges::find_if(slots_, [&](Entry entry) { return entry.item() == item; }) =
        slots_[--size_];
  }

 private:
  std::vector<Entry> slots_;
  std::uint32_t size_ = 0;
};

}  // namespace nestbox::detail
