// face_cubes: a cube on each triangle, thinned with a uniform grid.
#include <map>
#include <nestbox/bake.hpp>

#include "bake/unit_mesh.hpp"

namespace nestbox {
namespace detail::baking {
namespace {

/// The centers of equal cubes, on a grid of their own size: only neighboring cells can overlap.
class CubeGrid {
 public:
  explicit CubeGrid(double side) : side_(side) {}

  bool overlaps_more_than(const Double3& center, int limit) const {
    int count = 0;
    for (int neighbor = 0; neighbor < 27; ++neighbor) {
      const auto [x, y, z] = cell_of(center);
      const int dx = neighbor % 3 - 1, dy = neighbor / 3 % 3 - 1, dz = neighbor / 9 - 1;
      const auto [first, last] = centers_.equal_range({x + dx, y + dy, z + dz});
      for (auto other = first; other != last; ++other) {
        if (largest(abs(other->second - center)) <= side_ && ++count > limit) return true;
      }
    }
    return false;
  }

  void add(const Double3& center) { centers_.emplace(cell_of(center), center); }

 private:
  using Cell = std::array<int, 3>;

  Cell cell_of(const Double3& point) const {
    constexpr double smallest_side = 1e-6;  // In unit space, so that indices fit an int.
    const Double3 cell = point / std::max(side_, smallest_side);
    const auto index = [](double value) { return static_cast<int>(std::floor(value)); };
    return {index(cell.x), index(cell.y), index(cell.z)};
  }

  double side_;
  std::multimap<Cell, Double3> centers_;
};

}  // namespace
}  // namespace detail::baking

Result<std::vector<Box>> face_cubes(MeshView source, const FaceCubeOptions& options) {
  using namespace detail;
  using namespace detail::baking;
  if (!(options.size > 0 && options.size <= 1)) {
    return Error{ErrorCode::invalid_input, "the cubes' size must be above 0 and at most 1"};
  }
  if (options.max_overlaps < 0) {
    return Error{ErrorCode::invalid_input, "the limit on overlaps must not be negative"};
  }
  const auto mesh = UnitMesh::from(source);
  if (!mesh) return mesh.error();

  const double side = options.size * largest(mesh->bound().size());
  const Vec3 half_size = to_vec3(all_axes(mesh->length_in_model(side / 2)));
  CubeGrid kept(side);
  std::vector<Box> cubes;
  for (std::size_t triangle = 0; triangle < mesh->triangle_count(); ++triangle) {
    const Double3 center = centroid(mesh->corners(triangle));
    if (kept.overlaps_more_than(center, options.max_overlaps)) continue;
    kept.add(center);
    cubes.push_back({to_point(mesh->rounding().rounded(mesh->point_in_model(center))), half_size});
  }
  return cubes;
}

}  // namespace nestbox
