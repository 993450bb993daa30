// Which cells of a grid some triangles cross. It may name a few more, but never fewer.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "math/nearest.hpp"

namespace nestbox::detail {

/// Lengths are in cells, from the grid's least corner.
class CrossedCells {
 public:
  /// A triangle within `pad` of a cell crosses it.
  CrossedCells(const std::array<int, 3>& counts, const Double3& pad);

  /// The triangle lies within the grid.
  void add(const Corners& triangle);

  /// 1 or 0 for each cell, with x running fastest. Bytes are quicker to set than bits.
  [[nodiscard]] std::vector<std::uint8_t> flags() && { return std::move(flags_); }

 private:
  struct Block {
    std::array<int, 3> first, last;
  };

  void fill(const Block&);
  void draw(const Corners& triangle, const Block&);

  Double3 pad_, last_cell_;
  std::array<int, 3> strides_;
  std::vector<std::uint8_t> flags_;
};

}  // namespace nestbox::detail
