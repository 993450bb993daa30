// The support function of a convex mesh, by hill climbing along its edges.
#pragma once

#include <array>
#include <cstdint>
#include <nestbox/mesh.hpp>
#include <vector>

#include "math/vector.hpp"
#include "model/face_flags.hpp"

namespace nestbox::detail {

class HillClimb {
 public:
  /// The mesh must be welded, closed and convex.
  HillClimb(const Mesh&, std::span<const FaceFlags>);

  /// Takes new places for the same vertices. It does not allocate.
  void move_to(std::span<const Vec3>);

  [[nodiscard]] Double3 farthest(const Double3& direction) const {
    return vertices_[climb(starts_[cell_of(direction)], direction)];
  }

 private:
  static constexpr int cells_a_side = 4;

  /// Of a grid over the cube of directions.
  static int cell_of(const Double3& direction) {
    const double scale =
        (cells_a_side - 1) / (2 * largest(abs(direction)) + std::numeric_limits<double>::min());
    const auto cell = [&](double x) { return static_cast<int>(x * scale + cells_a_side / 2.0); };
    return (cell(direction.z) * cells_a_side + cell(direction.y)) * cells_a_side +
           cell(direction.x);
  }

  void find_starts();
  [[nodiscard]] std::uint32_t climb(std::uint32_t vertex, const Double3& direction) const;

  std::vector<Vec3> vertices_;
  std::vector<std::uint32_t> first_neighbor_, neighbors_;
  // For each cell, the farthest vertex. Starting there also keeps a climb off the flat underside.
  std::array<std::uint32_t, cells_a_side * cells_a_side * cells_a_side> starts_{};
};

}  // namespace nestbox::detail
