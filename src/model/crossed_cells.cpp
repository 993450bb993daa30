// Conservative rasterization, after Schwarz and Seidel (2010).
#include "model/crossed_cells.hpp"

#include <algorithm>

#include "math/tolerances.hpp"

namespace nestbox::detail {
namespace {

/// A block of up to this many cells is filled: drawing a triangle in it would spare few of them.
constexpr int small_block = 12;

/// The cell at `place`, or the nearest of those from `first` to `last`.
int cell_within(double place, double first, double last) {
  return static_cast<int>(std::min(std::max(place, first), last));
}

/// Sets a run of flags. Most runs have at most three, which this sets without a branch to guess.
void set_run(std::uint8_t* flags, int first, int last, int stride) {
  flags[first * stride] = flags[(first + last) / 2 * stride] = flags[last * stride] = 1;
  if (last - first < 3) return;
  for (int step = first; step < last; ++step) flags[step * stride] = 1;
}

/// A triangle seen along z, grown by `reach` so that it holds the center of each cell it crosses.
class Silhouette {
 public:
  Silhouette(const Corners& triangle, double facing, const Double3& reach) {
    for (int i = 0; i < 3; ++i) {
      const Double3 &from = triangle[i], edge = triangle[(i + 1) % 3] - from;
      if (std::abs(edge.x) < raster_epsilon)
        continue;  // The side of the block stands in for this edge.
      slopes_[i] = edge.y / edge.x;
      const double growth = std::abs(slopes_[i]) * reach.x + reach.y;
      limits_[edge.x * facing > 0 ? 1 : 0][i] =
          from.y - slopes_[i] * from.x + std::copysign(growth, -edge.x * facing);
    }
  }

  [[nodiscard]] double top(double x) const { return smallest(slopes_ * x + limits_[0]); }
  [[nodiscard]] double bottom(double x) const { return largest(slopes_ * x + limits_[1]); }

 private:
  Double3 slopes_;  // Of the three edges.
  // The y at x = 0 of the edges that are above, and of those that are below.
  std::array<Double3, 2> limits_{Double3{1, 1, 1} * infinity, Double3{1, 1, 1} * -infinity};
};

/// A triangle's plane as z over x and y, and how far from that it can be within `reach`.
struct Ramp {
  Double3 slope;
  double base = 0, spread = infinity;  // So it stays for a triangle with no area.

  Ramp(const Double3& corner, const Double3& normal, const Double3& reach) {
    if (std::abs(normal.z) < raster_epsilon) return;
    slope = normal * (-1 / normal.z);
    base = -dot(slope, corner);
    spread = dot(abs(slope), reach);
  }

  [[nodiscard]] double at(double x, double y) const { return base + slope.x * x + slope.y * y; }
};

}  // namespace

CrossedCells::CrossedCells(const std::array<int, 3>& counts, const Double3& pad)
    : pad_(pad),
      last_cell_(counts[0] - 1, counts[1] - 1, counts[2] - 1),
      strides_{1, counts[0], counts[0] * counts[1]},
      flags_(strides_[2] * counts[2]) {}

void CrossedCells::add(const Corners& triangle) {
  const auto cell_at = [&](const Double3& place) {
    return std::array{cell_within(place.x, 0, last_cell_.x), cell_within(place.y, 0, last_cell_.y),
                      cell_within(place.z, 0, last_cell_.z)};
  };
  const auto& [a, b, c] = triangle;
  const Block block{cell_at(min(min(a, b), c) - pad_), cell_at(max(max(a, b), c) + pad_)};
  const auto size = [&](int axis) { return block.last[axis] - block.first[axis] + 1; };
  if (size(0) * size(1) * size(2) <= small_block) {
    fill(block);
  } else {
    draw(triangle, block);
  }
}

void CrossedCells::fill(const Block& block) {
  const auto [first, last] = block;
  std::uint8_t* const flags = flags_.data();
  const int stride_y = strides_[1], stride_z = strides_[2];
  for (int z = first[2]; z <= last[2]; ++z) {
    for (int y = first[1]; y <= last[1]; ++y) {
      set_run(flags + z * stride_z + y * stride_y, first[0], last[0], 1);
    }
  }
}

// Renames the axes so that the triangle faces z and is narrower in x, then goes column by column.
void CrossedCells::draw(const Corners& given, const Block& block) {
  const int w = largest_axis(abs(normal_of(given)));
  int u = (w + 1) % 3, v = (w + 2) % 3;
  if (block.last[u] - block.first[u] > block.last[v] - block.first[v]) std::swap(u, v);
  const auto renamed = [&](const auto& p) {
    const std::array<double, 3> all{1.0 * p[0], 1.0 * p[1], 1.0 * p[2]};
    return Double3{all[u], all[v], all[w]};
  };
  const Corners triangle{renamed(given[0]), renamed(given[1]), renamed(given[2])};
  const Double3 first = renamed(block.first), last = renamed(block.last);
  const Double3 normal = normal_of(triangle), reach = renamed(pad_) + Double3{0.5, 0.5, 0};
  const Silhouette silhouette(triangle, std::copysign(1.0, normal.z), reach);
  const Ramp ramp(triangle[0], normal, reach);

  std::uint8_t* const flags = flags_.data();
  const int stride_x = strides_[u], stride_y = strides_[v], stride_z = strides_[w];
  for (int x = block.first[u]; x <= last.x; ++x) {
    const int first_y = cell_within(silhouette.bottom(x + 0.5) + 0.5, first.y, last.y);
    const int last_y = cell_within(silhouette.top(x + 0.5) - 0.5, first.y, last.y);
    for (int y = first_y; y <= last_y; ++y) {
      const double z = ramp.at(x + 0.5, y + 0.5);
      set_run(flags + x * stride_x + y * stride_y, cell_within(z - ramp.spread, first.z, last.z),
              cell_within(z + ramp.spread, first.z, last.z), stride_z);
    }
  }
}

}  // namespace nestbox::detail
