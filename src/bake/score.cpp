// score_parts and score_boxes: coverage by exact clipping, phantom hits by Monte Carlo, and slack.
#include <algorithm>
#include <nestbox/bake.hpp>

#include "bake/random_lines.hpp"
#include "bake/slack.hpp"
#include "bake/stored.hpp"
#include "bake/uncovered.hpp"

namespace nestbox {
namespace detail::baking {
namespace {

constexpr double score_lines = 400'000;

void score_coverage(const UnitMesh& mesh, std::vector<Fit> fits, BoxScore& score) {
  const double reach = largest(abs(mesh.point_in_model({}))) / mesh.length_in_model(1);
  const double tolerance = hole_tolerance(mesh.diagonal(), reach);
  for (Fit& fit : fits) fit = fit.grown(tolerance);

  double bare_area = 0, largest_area = -1;
  const auto corners = [&](std::size_t triangle) { return mesh.corners(triangle); };
  for (const auto& [point, area, triangle] :
       uncovered_surface(mesh.triangle_count(), corners, fits, tolerance)) {
    bare_area += area;
    if (area <= largest_area) continue;
    largest_area = area;
    score.hole = {triangle, to_vec3(mesh.point_in_model(point))};
  }

  double whole_area = 0;
  for (std::size_t triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
    whole_area += length(normal_of(mesh.corners(triangle))) / 2;
  }
  if (!score.hole) {
    score.coverage = 1;
  } else if (whole_area > 0) {
    score.coverage = std::max(0.0, 1 - bare_area / whole_area);
  }
}

BoxScore score_of(const UnitMesh& mesh, std::span<const Part> parts) {
  const std::vector<Fit> fits = fits_of(mesh, parts);
  BoxScore score;
  score_coverage(mesh, fits, score);
  score.phantom_hits = phantom_share(mesh, fits, score_lines);
  score.slack = mesh.length_in_model(measure_slack(mesh, fits));
  return score;
}

}  // namespace
}  // namespace detail::baking

Result<BoxScore> score_boxes(MeshView source, std::span<const Box> boxes) {
  const auto mesh = detail::baking::UnitMesh::from(source);
  if (!mesh) return mesh.error();
  if (const auto checked = Model::from_boxes(boxes); !checked) return checked.error();
  return detail::baking::score_of(*mesh, std::vector<Part>(boxes.begin(), boxes.end()));
}

Result<BoxScore> score_parts(MeshView source, std::span<const Part> parts,
                             const MeshOptions& options) {
  const auto mesh = detail::baking::UnitMesh::from(source, options);
  if (!mesh) return mesh.error();
  if (const auto checked = Model::from_parts(parts); !checked) return checked.error();
  return detail::baking::score_of(*mesh, parts);
}

}  // namespace nestbox
