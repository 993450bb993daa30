// A coarse grid over a mesh, which answers most inside tests with one look-up.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <nestbox/mesh.hpp>
#include <vector>

#include "bvh/aabb.hpp"
#include "math/nearest.hpp"

namespace nestbox::detail {

enum class Side : std::uint8_t { unknown, outside, inside, mixed };

/// The cells that the surface crosses are marked `mixed` when the model is built. Any other is
/// settled by the first query that lands in it. Which query that is changes no answer.
class CellGrid {
 public:
  using Cell = std::array<int, 3>;

  /// About `cells` cells over `bounds`. A surface within `pad` of a cell counts as crossing it.
  CellGrid(const Aabb& bounds, std::size_t cells, double pad);

  /// One cell, which leaves every point to a closer look.
  static CellGrid all_mixed();

  void mark_crossed_by(MeshView);

  /// The cell nearest to the point.
  [[nodiscard]] Cell cell_at(const Double3& point) const {
    const Double3 place = to_grid(point);
    return {step_at(place.x, 0), step_at(place.y, 1), step_at(place.z, 2)};
  }
  [[nodiscard]] Double3 center(const Cell& cell) const {
    return origin_ + times({cell[0] + 0.5, cell[1] + 0.5, cell[2] + 0.5}, cell_size_);
  }

  [[nodiscard]] Side side(const Cell& cell) const {
    const std::size_t index = index_of(cell);
    const std::uint32_t word = words_[index / cells_per_word].load(std::memory_order_relaxed);
    return static_cast<Side>(word >> shift_of(index) & 3U);
  }

  /// Safe from any thread, since all that settle one cell say the same.
  void settle(const Cell& cell, Side side) const;
  /// Settles the unbroken run of unknown cells along x that holds `cell`.
  void settle_run(Cell cell, Side side) const;

 private:
  static constexpr std::size_t cells_per_word = 16;
  static unsigned shift_of(std::size_t index) { return 2 * (index % cells_per_word); }

  [[nodiscard]] Double3 to_grid(const Double3& point) const {
    return times(point - origin_, cells_per_unit_);
  }
  [[nodiscard]] int step_at(double place, int axis) const {
    return static_cast<int>(std::min(std::max(place, 0.0), counts_[axis] - 1.0));
  }
  [[nodiscard]] std::size_t index_of(const Cell& cell) const {
    return (cell[2] * counts_[1] + cell[1]) * counts_[0] + cell[0];
  }

  /// An atomic that can be copied, for the copy of a model that deforms.
  struct Word : std::atomic<std::uint32_t> {
    Word() : atomic(0) {}
    Word(const Word& other) : atomic(other.load(std::memory_order_relaxed)) {}
    Word& operator=(const Word& other) {
      store(other.load(std::memory_order_relaxed), std::memory_order_relaxed);
      return *this;
    }
  };

  Double3 origin_, cell_size_, cells_per_unit_;
  Double3 pad_;  // In cells.
  Cell counts_{};
  mutable std::vector<Word> words_;
};

}  // namespace nestbox::detail
