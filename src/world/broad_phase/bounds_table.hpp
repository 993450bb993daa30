// The bounds of a small world's items, side by side for SIMD. For a long ray it is quicker to test
// them all than to cross the octree's cells.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "math/function_ref.hpp"
#include "math/lanes.hpp"
#include "world/broad_phase/path.hpp"

namespace nestbox::detail {

class BoundsTable {
 public:
  static constexpr std::size_t max_items = 256;

  struct alignas(64) Row : std::array<double, width> {};
  /// Eight items: the low and the high side on each axis.
  using Block = std::array<std::array<Row, 2>, 3>;

  /// Makes room for the next item. Past `max_items`, the table is empty for good.
  void add_slot(std::size_t item) {
    if (item >= max_items) return blocks_.clear();
    if (item % width != 0) return;
    blocks_.emplace_back();
    for (std::size_t i = item; i < item + width; ++i) erase(i);
  }
  void reserve(std::size_t item_count) {
    blocks_.reserve((std::min(item_count, max_items) + width - 1) / width);
  }

  /// Threads may set different items.
  void set(std::size_t item, const WorldAabb& bounds) {
    if (blocks_.empty()) return;
    auto& [x, y, z] = blocks_[item / width];
    const std::size_t lane = item % width;
    x[0][lane] = bounds.low.x, y[0][lane] = bounds.low.y, z[0][lane] = bounds.low.z;
    x[1][lane] = bounds.high.x, y[1][lane] = bounds.high.y, z[1][lane] = bounds.high.z;
  }
  void erase(std::size_t item) {
    constexpr double endless = std::numeric_limits<double>::infinity();
    set(item, {{endless, endless, endless}, {-endless, -endless, -endless}});
  }

  [[nodiscard]] std::span<const Block> blocks() const { return blocks_; }

 private:
  std::vector<Block> blocks_;
};

/// Calls visit(item) once for each item whose bounds the path meets, the nearest first. The visitor
/// returns the time at which the path now ends; a negative one stops the walk.
void walk_table(const BoundsTable&, const Path&, FunctionRef<double(std::uint32_t)> visit);

}  // namespace nestbox::detail
