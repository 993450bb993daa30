// The integer grid that the octree divides. In integers, which cell something is in has one exact
// answer, however far it is from the origin.
#pragma once

#include <array>
#include <cstdint>

#include "world/broad_phase/world_aabb.hpp"

namespace nestbox::detail {

inline constexpr double grid_step = 0x1p-18;
/// Coordinates beyond this are taken to be on the grid's border.
inline constexpr double grid_limit = 0x1p42;
/// A third of the way through a cell of every size, so that scenes about the origin, or laid out on
/// round numbers, do not sit on the walls of the largest cells.
inline constexpr std::int64_t grid_origin = 0x1555'5555'5555'5555;

using GridPoint = std::array<std::int64_t, 3>;

/// Never reverses an order, so boxes that overlap still do on the grid.
inline GridPoint on_grid(const Double3& point) {
  const auto convert = [](double x) {
    const double within = std::min(std::max(x, -grid_limit), grid_limit);
    return static_cast<std::int64_t>(within / grid_step) + grid_origin;
  };
  return {convert(point.x), convert(point.y), convert(point.z)};
}

inline Double3 off_grid(const GridPoint& point) {
  const auto convert = [](std::int64_t x) {
    return static_cast<double>(x - grid_origin) * grid_step;
  };
  return {convert(point[0]), convert(point[1]), convert(point[2])};
}

/// Both corners are in the box.
struct GridBox {
  GridPoint low, high;

  [[nodiscard]] std::int64_t width() const {
    return std::max(std::max(high[0] - low[0], high[1] - low[1]), high[2] - low[2]);
  }
  [[nodiscard]] bool empty() const {
    return ((high[0] - low[0]) | (high[1] - low[1]) | (high[2] - low[2])) < 0;
  }
  [[nodiscard]] GridBox shared_with(const GridBox& other) const {
    return {most(low, other.low), least(high, other.high)};
  }
  [[nodiscard]] GridBox joined_with(const GridBox& other) const {
    return {least(low, other.low), most(high, other.high)};
  }

  /// The box lies within one cell of a level if `differing_bits() >> level` is zero.
  [[nodiscard]] std::int64_t differing_bits() const {
    return (low[0] ^ high[0]) | (low[1] ^ high[1]) | (low[2] ^ high[2]);
  }
  /// Cuts the box in two at a wall between cells of this level. The box must cross one.
  [[nodiscard]] std::array<GridBox, 2> cut(int level) const {
    const auto crosses = [&](int axis) { return (low[axis] ^ high[axis]) >> level != 0; };
    const int axis = int{!crosses(0)} + (int{!crosses(0)} & int{!crosses(1)});
    std::array<GridBox, 2> sides{*this, *this};
    sides[1].low[axis] = high[axis] >> level << level;
    sides[0].high[axis] = sides[1].low[axis] - 1;
    return sides;
  }

 private:
  static GridPoint least(const GridPoint& a, const GridPoint& b) {
    return {std::min(a[0], b[0]), std::min(a[1], b[1]), std::min(a[2], b[2])};
  }
  static GridPoint most(const GridPoint& a, const GridPoint& b) {
    return {std::max(a[0], b[0]), std::max(a[1], b[1]), std::max(a[2], b[2])};
  }
};

inline GridBox on_grid(const WorldAabb& region) {
  return {on_grid(region.low), on_grid(region.high)};
}

inline bool fits_grid(const WorldAabb& region) {
  return largest(max(-region.low, region.high)) < grid_limit;
}

/// The cube around `point` whose side is 2^level steps, and whose corner is a multiple of that.
struct Cell {
  GridPoint point;
  int level;

  [[nodiscard]] std::int64_t side() const { return std::int64_t{1} << level; }
  [[nodiscard]] GridBox box() const {
    const std::int64_t inner = side() - 1;
    return {{point[0] & ~inner, point[1] & ~inner, point[2] & ~inner},
            {point[0] | inner, point[1] | inner, point[2] | inner}};
  }
  [[nodiscard]] WorldAabb aabb() const { return {off_grid(box().low), off_grid(box().high)}; }
  [[nodiscard]] bool holds(const GridPoint& other) const {
    return ((point[0] ^ other[0]) | (point[1] ^ other[1]) | (point[2] ^ other[2])) >> level == 0;
  }

  /// Which child of its parent this is: a bit for each axis, set for the upper half.
  [[nodiscard]] unsigned octant() const {
    return static_cast<unsigned>((point[0] >> level & 1) | (point[1] >> level & 1) << 1 |
                                 (point[2] >> level & 1) << 2);
  }
  [[nodiscard]] Cell child(unsigned octant) const {
    const GridPoint corner = box().low;
    const auto half = [&](int axis) { return std::int64_t{octant >> axis & 1} << (level - 1); };
    return {{corner[0] | half(0), corner[1] | half(1), corner[2] | half(2)}, level - 1};
  }
};

}  // namespace nestbox::detail
