// A height field, as the bottom two levels of a BVH. A leaf is 2 x 2 cells, and a block, the node
// above it, is 4 x 2 leaves. Neither is stored: a walk has them written out as it comes to them.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "bvh/leaves.hpp"
#include "bvh/node.hpp"

namespace nestbox::detail {

class HeightField {
 public:
  /// Up to here a float counts rows and columns exactly.
  static constexpr std::uint32_t max_side = 1 << 24;
  /// What stands for a hole here. To compare a NaN could trap.
  static constexpr float no_height = infinity;

  static constexpr std::uint32_t block_rows = 4, block_columns = 8;  // In cells.
  /// Heights are stored in strips so many cells wide, which keeps a block within a page of memory.
  /// Two strips both have the column between them.
  static constexpr std::uint32_t strip_columns = 32, stride = strip_columns + 1;

  HeightField() = default;
  /// It must have two rows and two columns at least. NaN is a hole.
  HeightField(std::span<const float> heights, std::uint32_t columns);

  /// Adds the nodes above the blocks, and returns the root. Nothing if all is holes.
  std::optional<NodeRef> build_top(std::vector<Node>&);

  [[nodiscard]] bool empty() const { return columns_ == 0; }
  [[nodiscard]] bool has_holes() const { return has_holes_; }
  [[nodiscard]] std::uint32_t rows() const { return rows_; }
  [[nodiscard]] std::uint32_t columns() const { return columns_; }
  /// Holes count too.
  [[nodiscard]] std::uint32_t part_count() const {
    return empty() ? 0 : 2 * (rows_ - 1) * (columns_ - 1);
  }
  /// `no_height` for a sample that no triangle uses.
  [[nodiscard]] float height(std::uint32_t row, std::uint32_t column) const {
    return heights_[place_of(row, column, std::min(column / strip_columns, strips_ - 1))];
  }
  [[nodiscard]] const Aabb& bounds() const { return bounds_; }

  /// True for the index of a block. Stored nodes have lower ones.
  [[nodiscard]] bool is_block(std::uint32_t node) const { return node >= first_block_; }
  /// Enough to write out a block that has no hole, which leaf_view-inl.hpp does with SIMD.
  struct Block {
    const float* heights;  // Of its first sample. Rows are `stride` apart.
    std::uint32_t row, column, first_leaf;
  };
  [[nodiscard]] Block block(std::uint32_t node) const {
    const std::uint32_t number = node - first_block_;
    const auto [row, column] = cell_of_slot(number * width * width);
    return {&heights_[place_of(row, column, column / strip_columns)], row, column, number * width};
  }
  void write_block(std::uint32_t node, Node&) const;
  void write_leaf(std::uint32_t leaf, TriangleLeaf&) const;

  [[nodiscard]] std::uint32_t part(PartSlot) const;
  [[nodiscard]] PartSlot slot(std::uint32_t part) const;
  /// A hole has a corner with `no_height`.
  [[nodiscard]] Corners triangle(PartSlot) const;
  [[nodiscard]] bool is_hole(std::uint32_t part) const;
  /// The third corner of the triangle across each edge. It has `no_height` if there is none.
  [[nodiscard]] Corners neighbors(std::uint32_t part) const;
  /// The triangles that are not holes, in order, over all the samples.
  [[nodiscard]] Mesh mesh() const;

 private:
  struct Cell {
    std::uint32_t row, column;
  };
  struct Subtree {
    NodeRef ref;
    Aabb bounds;
  };

  [[nodiscard]] std::size_t place_of(std::uint32_t row, std::uint32_t column,
                                     std::size_t strip) const {
    return (strip * strip_rows_ + row) * stride + (column - strip * strip_columns);
  }
  [[nodiscard]] Cell cell_of_slot(PartSlot slot) const {
    const std::uint32_t number = slot / (width * width), leaf = slot / width % width,
                        cell = slot % width / 2;
    return {(number >> shift_) * block_rows + leaf % 2 * 2 + cell / 2,
            (number & ((1U << shift_) - 1)) * block_columns + leaf / 2 * 2 + cell % 2};
  }
  [[nodiscard]] Cell cell_of_part(std::uint32_t part) const;
  [[nodiscard]] Double3 sample(std::uint32_t row, std::uint32_t column) const;
  [[nodiscard]] Corners triangle(Cell, bool is_second) const;
  [[nodiscard]] bool has_triangle(Cell, bool is_second) const;
  void drop_unused_samples();
  void find_bounds();
  std::optional<Subtree> build_block(std::uint32_t row, std::uint32_t column);

  std::vector<float> heights_;        // Padded with holes to whole blocks.
  std::vector<std::uint8_t> leaves_;  // For each block, a bit for each leaf that has a triangle.
  std::uint32_t rows_ = 0, columns_ = 0;
  std::uint32_t strips_ = 0, strip_rows_ = 0;
  int shift_ = 0;  // A block's number is its row << shift_ | its column.
  std::uint32_t first_block_ = ~0U;
  bool has_holes_ = false;
  Aabb bounds_;
};

}  // namespace nestbox::detail
