#include "model/cell_grid.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace nestbox::detail {
namespace {

/// The range along axis `v` of the triangle's points that lie in [low, high] along axis `u`.
std::pair<double, double> range_in_slab(const Corners& triangle, int u, double low, double high,
                                        int v) {
  double least = std::numeric_limits<double>::infinity(), most = -least;
  for (int i = 0; i < 3; ++i) {
    Double3 a = triangle[i], b = triangle[(i + 1) % 3];
    if (a[u] > b[u]) std::swap(a, b);
    if (b[u] < low || a[u] > high) continue;
    const auto at = [&](double place) {
      return a[v] + (b[v] - a[v]) * (place - a[u]) / (b[u] - a[u]);
    };
    const double start = a[u] < low ? at(low) : a[v], end = b[u] > high ? at(high) : b[v];
    least = std::min({least, start, end});
    most = std::max({most, start, end});
  }
  return {least, most};
}

}  // namespace

CellGrid::CellGrid(const Bounds& bounds, std::size_t cells, double pad)
    : origin_(bounds.least() - Double3{pad, pad, pad}) {
  const Double3 size = (bounds.center() - origin_) * 2;
  const auto counts_for = [&](double side) { return max(size / side, {1, 1, 1}); };
  double side = largest(size);
  for (Double3 counts{1, 1, 1}; counts.x * counts.y * counts.z < static_cast<double>(cells);) {
    counts = counts_for(side *= 0.97);
  }
  for (int axis = 0; axis < 3; ++axis) {
    counts_[axis] = static_cast<int>(counts_for(side)[axis]);
    cell_size_[axis] = size[axis] / counts_[axis];
    cells_per_unit_[axis] = 1 / cell_size_[axis];
  }
  pad_ = cells_per_unit_ * pad;
  const std::size_t last = index_of({counts_[0] - 1, counts_[1] - 1, counts_[2] - 1});
  words_ = std::vector<std::atomic<std::uint32_t>>(last / cells_per_word + 1);
}

void CellGrid::settle(const Cell& cell, Side side) const {
  const std::size_t index = index_of(cell);
  words_[index / cells_per_word].fetch_or(static_cast<std::uint32_t>(side) << shift_of(index),
                                          std::memory_order_relaxed);
}

void CellGrid::settle_run(Cell cell, Side side) const {
  while (cell[0] > 0 && this->side({cell[0] - 1, cell[1], cell[2]}) == Side::unknown) --cell[0];
  for (; cell[0] < counts_[0] && this->side(cell) == Side::unknown; ++cell[0]) settle(cell, side);
}

// No other thread has the grid yet, so this spares the cost of an atomic update.
void CellGrid::mark(const Cell& cell) {
  const std::size_t index = index_of(cell);
  std::atomic<std::uint32_t>& word = words_[index / cells_per_word];
  const std::uint32_t mixed = static_cast<std::uint32_t>(Side::mixed) << shift_of(index);
  word.store(word.load(std::memory_order_relaxed) | mixed, std::memory_order_relaxed);
}

void CellGrid::mark_crossed_by(const Corners& triangle) {
  const Corners corners{to_grid(triangle[0]), to_grid(triangle[1]), to_grid(triangle[2])};
  const Double3 least = min(min(corners[0], corners[1]), corners[2]) - pad_;
  const Double3 most = max(max(corners[0], corners[1]), corners[2]) + pad_;
  const Cell first{step_at(least.x, 0), step_at(least.y, 1), step_at(least.z, 2)};
  const Cell last{step_at(most.x, 0), step_at(most.y, 1), step_at(most.z, 2)};
  if ((last[0] - first[0] + 1) * (last[1] - first[1] + 1) * (last[2] - first[2] + 1) > 12) {
    mark_large(corners, first, last);
    return;
  }
  for (int z = first[2]; z <= last[2]; ++z) {
    for (int y = first[1]; y <= last[1]; ++y) {
      for (int x = first[0]; x <= last[0]; ++x) mark({x, y, z});
    }
  }
}

// Draws the triangle as seen along its normal's main axis w, and marks where its plane is.
void CellGrid::mark_large(const Corners& triangle, const Cell& first, const Cell& last) {
  const Double3 normal = normal_of(triangle);
  const int w = largest_axis(abs(normal)), u = (w + 1) % 3, v = (w + 2) % 3;
  const bool has_plane = std::abs(normal[w]) > 1e-6;
  const Double3 slope = has_plane ? normal / -normal[w] : Double3{};
  const double spread = has_plane ? std::abs(slope[u]) * (0.5 + pad_[u]) +
                                        std::abs(slope[v]) * (0.5 + pad_[v]) + pad_[w]
                                  : counts_[w];
  Cell cell{};
  for (cell[u] = first[u]; cell[u] <= last[u]; ++cell[u]) {
    const auto [least, most] =
        range_in_slab(triangle, u, cell[u] - pad_[u], cell[u] + 1 + pad_[u], v);
    const int last_v = step_at(most + pad_[v], v);
    for (cell[v] = step_at(least - pad_[v], v); cell[v] <= last_v; ++cell[v]) {
      const double height = triangle[0][w] + slope[u] * (cell[u] + 0.5 - triangle[0][u]) +
                            slope[v] * (cell[v] + 0.5 - triangle[0][v]);
      const int last_w = std::min(last[w], step_at(height + spread, w));
      cell[w] = std::max(first[w], step_at(height - spread, w));
      for (; cell[w] <= last_w; ++cell[w]) mark(cell);
    }
  }
}

}  // namespace nestbox::detail
