#include "model/hill_climb.hpp"

#include <algorithm>
#include <numeric>

namespace nestbox::detail {

HillClimb::HillClimb(const Mesh& mesh, std::span<const FaceFlags> flags)
    : vertices_(mesh.vertices),
      first_neighbor_(vertices_.size() + 2),
      neighbors_(3 * mesh.triangles.size()) {
  // A counting sort of the half edges. Wound consistently, each edge comes once in each direction.
  for (const Triangle& triangle : mesh.triangles) {
    for (const std::uint32_t corner : triangle) ++first_neighbor_[corner + 2];
  }
  std::partial_sum(first_neighbor_.begin(), first_neighbor_.end(), first_neighbor_.begin());
  for (std::size_t part = 0; part < mesh.triangles.size(); ++part) {
    const Triangle& corners = mesh.triangles[part];
    const int step = flags[part].is_flipped() ? 2 : 1;
    for (int i = 0; i < 3; ++i)
      neighbors_[first_neighbor_[corners[i] + 1]++] = corners[(i + step) % 3];
  }
  find_starts();
}

void HillClimb::move_to(std::span<const Vec3> vertices) {
  std::ranges::copy(vertices, vertices_.begin());
  find_starts();
}

void HillClimb::find_starts() {
  for (std::size_t cell = 0; cell < starts_.size(); ++cell) {
    const auto middle = [](std::size_t step) {
      return static_cast<double>(step % cells_a_side) - (cells_a_side - 1) / 2.0;
    };
    const Double3 direction{middle(cell), middle(cell / cells_a_side),
                            middle(cell / cells_a_side / cells_a_side)};
    const auto height = [&](const Vec3& vertex) { return dot(vertex, direction); };
    starts_[cell] = static_cast<std::uint32_t>(std::ranges::max_element(vertices_, {}, height) -
                                               vertices_.begin());
  }
}

std::uint32_t HillClimb::climb(std::uint32_t vertex, const Double3& direction) const {
  double height = dot(vertices_[vertex], direction);
  for (std::uint32_t from = ~vertex; from != vertex;) {
    from = vertex;
    for (std::uint32_t i = first_neighbor_[from]; i < first_neighbor_[from + 1]; ++i) {
      const double own = dot(vertices_[neighbors_[i]], direction);
      vertex = own > height ? neighbors_[i] : vertex;
      height = std::max(height, own);
    }
  }
  return vertex;
}

}  // namespace nestbox::detail
