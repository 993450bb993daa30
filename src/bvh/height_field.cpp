// A cell is split along its diagonal from (row, column) to (row + 1, column + 1). A leaf's number
// is eight times its block's, plus its place there, column by column. Lanes follow the cells row by
// row.
#include "bvh/height_field.hpp"

#include <algorithm>
#include <cmath>

namespace nestbox::detail {
namespace {

std::uint32_t groups_of(std::uint32_t count, std::uint32_t size) {
  return (count + size - 1) / size;
}

}  // namespace

HeightField::HeightField(std::span<const float> heights, std::uint32_t columns)
    : rows_(static_cast<std::uint32_t>(heights.size() / columns)),
      columns_(columns),
      strips_(groups_of(columns - 1, strip_columns)),
      strip_rows_(groups_of(rows_ - 1, block_rows) * block_rows + 1),
      shift_(std::bit_width(groups_of(columns - 1, block_columns) - 1)) {
  heights_.assign(std::size_t{strips_} * strip_rows_ * stride, no_height);
  for (std::uint32_t row = 0; row < rows_; ++row) {
    for (std::uint32_t strip = 0; strip < strips_; ++strip) {
      const std::uint32_t first = strip * strip_columns;
      std::copy_n(&heights[std::size_t{row} * columns + first], std::min(stride, columns - first),
                  &heights_[place_of(row, first, strip)]);
    }
  }
  leaves_.resize(std::size_t{strip_rows_ / block_rows} << shift_);
  has_holes_ = std::ranges::count_if(heights, [](float height) { return std::isnan(height); }) > 0;
  if (has_holes_) {
    std::ranges::replace_if(
        heights_, [](float height) { return std::isnan(height); }, no_height);
    drop_unused_samples();
  }
  find_bounds();
}

void HeightField::drop_unused_samples() {
  for (std::uint32_t row = 0; row < rows_; ++row) {
    for (std::uint32_t column = 0; column < columns_; ++column) {
      const Cell own{row, column}, left{row, column - 1}, above{row - 1, column},
          across{row - 1, column - 1};
      const bool is_used = has_triangle(own, false) || has_triangle(own, true) ||
                           has_triangle(across, false) || has_triangle(across, true) ||
                           has_triangle(left, true) || has_triangle(above, false);
      if (is_used) continue;
      for (const std::uint32_t cell : {std::max(column, 1U) - 1, std::min(column, columns_ - 2)}) {
        heights_[place_of(row, column, cell / strip_columns)] = no_height;
      }
    }
  }
}

void HeightField::find_bounds() {
  for (std::uint32_t strip = 0; strip < strips_; ++strip) {
    for (std::uint32_t row = 0; row < rows_; ++row) {
      const std::uint32_t first = strip * strip_columns;
      const float* const own = &heights_[place_of(row, first, strip)];
      Aabb piece;
      for (std::uint32_t i = 0; i < stride; ++i) {
        if (own[i] == no_height) continue;
        const Vec3 point{static_cast<float>(first + i), own[i], static_cast<float>(row)};
        piece.add({point, point});
      }
      bounds_.add(piece);
    }
  }
}

std::optional<HeightField::Subtree> HeightField::build_block(std::uint32_t row,
                                                             std::uint32_t column) {
  const std::uint32_t number = row << shift_ | column;
  for (std::uint32_t leaf = 0; leaf < width; ++leaf) {
    for (std::uint32_t lane = 0; lane < width; ++lane) {
      if (!has_triangle(cell_of_slot((number * width + leaf) * width + lane), lane % 2 != 0))
        continue;
      leaves_[number] |= 1 << leaf;
      break;
    }
  }
  if (leaves_[number] == 0) return std::nullopt;
  Subtree own{NodeRef::node(first_block_ + number, std::popcount(leaves_[number])), {}};
  Node node;
  write_block(own.ref.index(), node);
  for (const int lane : own.ref.lanes())
    own.bounds.add({node.low().get(lane), node.high().get(lane)});
  return own;
}

std::optional<NodeRef> HeightField::build_top(std::vector<Node>& nodes) {
  std::uint32_t rows = groups_of(rows_ - 1, block_rows),
                columns = groups_of(columns_ - 1, block_columns);
  first_block_ = rows * columns;  // Fewer nodes than that join the blocks, and one holds the root.
  std::vector<std::optional<Subtree>> level;
  level.reserve(std::size_t{rows} * columns);
  for (std::uint32_t row = 0; row < rows; ++row) {
    for (std::uint32_t column = 0; column < columns; ++column)
      level.push_back(build_block(row, column));
  }

  // Each level joins 4 x 2 or 2 x 4 of the one below, by turns, which keeps nodes nearly square.
  for (std::uint32_t down = 4; level.size() > 1; down = width / down) {
    const std::uint32_t across = width / down;
    std::vector<std::optional<Subtree>> above;
    for (std::uint32_t top = 0; top < rows; top += down) {
      for (std::uint32_t left = 0; left < columns; left += across) {
        Node node{};
        Aabb all;
        int count = 0;
        for (std::uint32_t i = 0; i < width; ++i) {
          const std::size_t row = top + i / across, column = left + i % across;
          if (row >= rows || column >= columns) continue;
          if (const auto& child = level[row * columns + column]) {
            node.children[count] = child->ref, node.set_bounds(count++, child->bounds);
            all.add(child->bounds);
          }
        }
        const auto index = static_cast<std::uint32_t>(nodes.size());
        if (count > 1) nodes.push_back(node);
        above.emplace_back();
        if (count > 0)
          above.back() = {count > 1 ? NodeRef::node(index, count) : node.children[0], all};
      }
    }
    level = std::move(above), rows = groups_of(rows, down), columns = groups_of(columns, across);
  }
  return level[0] ? std::optional(level[0]->ref) : std::nullopt;
}

void HeightField::write_block(std::uint32_t index, Node& node) const {
  const Block own = block(index);
  node.children[0] = NodeRef::leaf(own.first_leaf);  // GCC cannot tell that every block has a leaf.
  int count = 0;
  for (const int place : LaneSet{leaves_[own.first_leaf / width]}) {
    const std::uint32_t row = place % 2 * 2, column = place / 2 * 2;
    float low = infinity, high = -infinity;
    for (std::uint32_t down = row; down <= row + 2; ++down) {
      for (const float height : std::span(own.heights + std::size_t{down} * stride + column, 3)) {
        low = std::min(low, height), high = std::max(high, height == no_height ? high : height);
      }
    }
    const Double3 least(own.column + column, low, own.row + row),
        most(least.x + 2, high, least.z + 2);
    node.children[count] = NodeRef::leaf(own.first_leaf + place);
    node.set_bounds(count++,
                    {to_vec3(max(least, bounds_.least())), to_vec3(min(most, bounds_.most()))});
  }
  for (; count < width; ++count)
    node.children[count] = node.children[0], node.set_bounds(count, bounds_);
}

void HeightField::write_leaf(std::uint32_t index, TriangleLeaf& leaf) const {
  const Cell first = cell_of_slot(index * width);
  const float* const top =
      &heights_[place_of(first.row, first.column, first.column / strip_columns)];
  const float *const middle = top + stride, *const bottom = middle + stride;
  // A cell's first triangle runs the diagonal upward, from its third corner, and its second runs
  // it downward, from its first.
  static constexpr Floats base_steps[] = {{{1, 0, 2, 1, 1, 0, 2, 1}}, {{1, 0, 1, 0, 2, 1, 2, 1}}};
  static constexpr Floats apex_steps[] = {{{0, 1, 1, 2, 0, 1, 1, 2}}, {{1, 0, 1, 0, 2, 1, 2, 1}}};
  const Floats base{
      {middle[1], top[0], middle[2], top[1], bottom[1], middle[0], bottom[2], middle[1]}};
  const Floats apex{
      {middle[0], top[1], middle[1], top[2], bottom[0], middle[1], bottom[1], middle[2]}};
  const auto x = static_cast<float>(first.column), z = static_cast<float>(first.row);
  const std::uint32_t part = 2 * (first.row * (columns_ - 1) + first.column),
                      below = 2 * (columns_ - 1);
  leaf.base[1] = base, leaf.apex[1] = apex;
  for (std::uint32_t lane = 0; lane < width; ++lane) {
    leaf.base[0][lane] = x + base_steps[0][lane], leaf.base[2][lane] = z + base_steps[1][lane];
    leaf.apex[0][lane] = x + apex_steps[0][lane], leaf.apex[2][lane] = z + apex_steps[1][lane];
  }
  for (std::uint32_t lane = 0; lane < width; ++lane) {
    leaf.parts[lane] =
        LeafPart((part + lane % 4 + lane / 4 * below) % max_parts, lane % 2 == 0 ? 2 : 0);
  }
  const float sum = ((top[0] + top[1]) + (top[2] + middle[0])) +
                    ((middle[1] + middle[2]) + (bottom[0] + bottom[1])) + bottom[2];
  if (sum != no_height) return;

  LaneSet used;
  for (int lane = 0; lane < width; ++lane) {
    used.bits |= unsigned{base[lane] + base[lane ^ 1] + apex[lane] != no_height} << lane;
  }
  for (const int lane : LaneSet::first(width) - used) {
    // A hole repeats the other half of its cell, or else a cell that is there.
    const int same_half = (*used & ~1) | (lane & 1);
    const int model = used.has(lane ^ 1) ? lane ^ 1 : used.has(same_half) ? same_half : *used;
    if (!used.has(lane ^ 1)) leaf.base.set(lane, leaf.base.get(same_half));
    leaf.apex.set(lane, leaf.apex.get(model));
    leaf.parts[lane] = leaf.parts[model].as_spare();
  }
}

HeightField::Cell HeightField::cell_of_part(std::uint32_t part) const {
  return {part / 2 / (columns_ - 1), part / 2 % (columns_ - 1)};
}

std::uint32_t HeightField::part(PartSlot slot) const {
  const auto [row, column] = cell_of_slot(slot);
  return 2 * (row * (columns_ - 1) + column) + slot % 2;
}

PartSlot HeightField::slot(std::uint32_t part) const {
  const auto [row, column] = cell_of_part(part);
  const std::uint32_t number = row / block_rows << shift_ | column / block_columns;
  const std::uint32_t leaf = column % block_columns / 2 * 2 + row % block_rows / 2;
  return (number * width + leaf) * width + (row % 2 * 2 + column % 2) * 2 + part % 2;
}

Double3 HeightField::sample(std::uint32_t row, std::uint32_t column) const {
  const bool is_there = row < rows_ && column < columns_;  // One before the first wraps around.
  return Double3(column, is_there ? height(row, column) : no_height, row);
}

Corners HeightField::triangle(Cell cell, bool is_second) const {
  const auto [row, column] = cell;
  const std::uint32_t step = is_second ? 1 : 0;
  return {sample(row, column), sample(row + 1, column + step), sample(row + 1 - step, column + 1)};
}

Corners HeightField::triangle(PartSlot slot) const {
  return triangle(cell_of_slot(slot), slot % 2 != 0);
}

bool HeightField::has_triangle(Cell cell, bool is_second) const {
  const auto [a, b, c] = triangle(cell, is_second);
  return a.y + b.y + c.y != no_height;
}

bool HeightField::is_hole(std::uint32_t part) const {
  return !has_triangle(cell_of_part(part), part % 2 != 0);
}

Mesh HeightField::mesh() const {
  Mesh all;
  all.vertices.reserve(std::size_t{rows_} * columns_), all.triangles.reserve(part_count());
  for (std::uint32_t row = 0; row < rows_; ++row) {
    for (std::uint32_t column = 0; column < columns_; ++column) {
      all.vertices.push_back(to_vec3(sample(row, column)));
      const std::uint32_t own = row * columns_ + column, below = own + columns_;
      if (has_triangle({row, column}, false)) all.triangles.push_back({own, below, below + 1});
      if (has_triangle({row, column}, true)) all.triangles.push_back({own, below + 1, own + 1});
    }
  }
  return all;
}

Corners HeightField::neighbors(std::uint32_t part) const {
  const auto [row, column] = cell_of_part(part);
  if (part % 2 == 0)
    return {sample(row, column - 1), sample(row + 2, column + 1), sample(row, column + 1)};
  return {sample(row + 1, column), sample(row + 1, column + 2), sample(row - 1, column)};
}

}  // namespace nestbox::detail
