#include "bake/uncovered.hpp"

#include <algorithm>
#include <iterator>

#include "math/tolerances.hpp"

namespace nestbox::detail::baking {
namespace {

// Triangles that are close in a file tend to be close in space, so a run of them meets few boxes.
constexpr std::size_t run_length = 64;

std::vector<FitBox> boxes_near_run(const UnitMesh& mesh, std::size_t first, std::size_t last,
                                   std::span<const FitBox> boxes) {
  FitBox bound;
  for (std::size_t triangle = first; triangle < last; ++triangle) {
    for (const Double3& corner : mesh.corners(triangle)) bound.include(corner);
  }
  std::vector<FitBox> nearby;
  std::ranges::copy_if(boxes, std::back_inserter(nearby),
                       [&](const FitBox& box) { return gap_between(bound, box) <= double_error; });
  return nearby;
}

}  // namespace

std::vector<BarePatch> uncovered_surface(const UnitMesh& mesh, std::span<const FitBox> boxes) {
  std::vector<BarePatch> patches;
  for (std::size_t first = 0; first < mesh.triangle_count(); first += run_length) {
    const std::size_t last = std::min(first + run_length, mesh.triangle_count());
    const std::vector<FitBox> nearby = boxes_near_run(mesh, first, last, boxes);
    for (std::size_t triangle = first; triangle < last; ++triangle) {
      const Corners corners = mesh.corners(triangle);
      const auto holds_it = [&](const FitBox& box) {
        return std::ranges::all_of(corners, [&](const Double3& p) { return box.excess(p) <= 0; });
      };
      if (std::ranges::any_of(nearby, holds_it)) continue;
      for (Polygon& fragment : pieces_outside(Polygon{{corners.begin(), corners.end()}}, nearby)) {
        patches.push_back({std::move(fragment), static_cast<std::uint32_t>(triangle)});
      }
    }
  }
  return patches;
}

}  // namespace nestbox::detail::baking
