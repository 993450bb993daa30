// score_boxes: coverage by exact clipping, phantom hits by Monte Carlo, and slack.
#include <algorithm>
#include <nestbox/bake.hpp>

#include "bake/random_lines.hpp"
#include "bake/slack.hpp"
#include "bake/uncovered.hpp"

namespace nestbox {
namespace detail::baking {
namespace {

// A gap is no hole if writing the same numbers as floats could have made it: this share of the
// mesh's diagonal, plus half a unit in the last place of its coordinates.
constexpr double hole_tolerance = 1e-6, float_rounding = 0x1p-24;

constexpr double score_lines = 400'000;

void score_coverage(const UnitMesh& mesh, std::vector<FitBox> boxes, BoxScore& score) {
  const double reach = largest(abs(mesh.point_in_model({}))) / mesh.length_in_model(1);
  const double tolerance = hole_tolerance * mesh.diagonal() + float_rounding * reach;
  for (FitBox& box : boxes) box = box.grown(tolerance);

  double bare_area = 0, largest_area = -1;
  for (const auto& [polygon, triangle] : uncovered_surface(mesh, boxes)) {
    const double area = area_of(polygon);
    bare_area += area;
    if (area <= largest_area) continue;
    largest_area = area;
    score.hole = {triangle, to_vec3(mesh.point_in_model(mean_of(polygon.corners)))};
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

double phantom_share(const UnitMesh& mesh, std::span<const FitBox> boxes) {
  const double area = total_area(boxes);
  if (area == 0) return 0;
  const double density = score_lines / area;
  if (!std::isfinite(density)) return 0;
  Random random;
  const std::vector<WeightedLine> lines = random_lines(boxes, density, random);
  const auto phantoms =
      std::ranges::count_if(lines, [&](const WeightedLine& line) { return misses(line, mesh); });
  return lines.empty() ? 0 : static_cast<double>(phantoms) / static_cast<double>(lines.size());
}

}  // namespace
}  // namespace detail::baking

Result<BoxScore> score_boxes(MeshView source, std::span<const Box> given_boxes) {
  using namespace detail::baking;
  const auto mesh = UnitMesh::from(source);
  if (!mesh) return mesh.error();
  if (const auto checked = Model::from_boxes(given_boxes); !checked) return checked.error();

  std::vector<FitBox> boxes;
  for (const Box& box : given_boxes) boxes.push_back(mesh->box_from_model(box));
  BoxScore score;
  score_coverage(*mesh, boxes, score);
  score.phantom_hits = phantom_share(*mesh, boxes);
  score.slack = mesh->length_in_model(measure_slack(*mesh, boxes));
  return score;
}

}  // namespace nestbox
