#include "model/cell_grid.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "model/crossed_cells.hpp"

namespace nestbox::detail {
namespace {

/// Eight bytes of 0 or 1, as every other one of sixteen bits.
std::uint32_t two_bits_each(const std::uint8_t* flags) {
  static_assert(std::endian::native == std::endian::little);
  std::uint64_t bits = 0;
  std::memcpy(&bits, flags, sizeof bits);
  bits |= bits >> 6;
  bits = (bits | bits >> 12) & 0xff000000ff;
  return (bits | bits >> 24) & 0xffff;
}

}  // namespace

CellGrid::CellGrid(const Aabb& bounds, std::size_t cells, double pad)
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
  words_ = std::vector<Word>(last / cells_per_word + 1);
}

CellGrid CellGrid::all_mixed() {
  CellGrid grid({{0, 0, 0}, {1, 1, 1}}, 1, 0);
  grid.settle({}, Side::mixed);
  return grid;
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

void CellGrid::mark_crossed_by(MeshView mesh) {
  CrossedCells crossed(counts_, pad_);
  for (const auto& [a, b, c] : mesh.triangles) {
    crossed.add({to_grid(mesh.vertices[a]), to_grid(mesh.vertices[b]), to_grid(mesh.vertices[c])});
  }
  std::vector<std::uint8_t> flags = std::move(crossed).flags();
  flags.resize(words_.size() * cells_per_word);
  for (std::size_t word = 0; word < words_.size(); ++word) {
    const std::uint8_t* own = &flags[word * cells_per_word];
    const std::uint32_t ones = two_bits_each(own) | two_bits_each(own + 8) << 16;
    words_[word].store(ones * static_cast<std::uint32_t>(Side::mixed), std::memory_order_relaxed);
  }
}

}  // namespace nestbox::detail
