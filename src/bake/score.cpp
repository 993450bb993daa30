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

// A gap is no hole if writing the same numbers as floats could have made it: this share of the
// mesh's diagonal, plus half a unit in the last place of its coordinates.
constexpr double hole_tolerance = 1e-6, float_rounding = 0x1p-24;

constexpr double score_lines = 400'000;

void score_coverage(const UnitMesh& mesh, std::vector<Fit> fits, BoxScore& score) {
  const double reach = largest(abs(mesh.point_in_model({}))) / mesh.length_in_model(1);
  const double tolerance = hole_tolerance * mesh.diagonal() + float_rounding * reach;
  for (Fit& fit : fits) fit = fit.grown(tolerance);

  double bare_area = 0, largest_area = -1;
  for (const auto& [point, area, triangle] : uncovered_surface(mesh, fits, tolerance)) {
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

double phantom_share(const UnitMesh& mesh, std::span<const Fit> fits) {
  std::vector<FitBox> boxes(fits.size());
  std::ranges::transform(fits, boxes.begin(), &Fit::box);
  const double area = total_area(boxes);
  if (area == 0) return 0;
  const double density = score_lines / area;
  if (!std::isfinite(density)) return 0;
  Random random;
  LineSet lines;
  for (const WeightedLine& line : random_lines(boxes, density, random)) lines.add(line);
  Subset hits(lines.size());
  for (const Fit& fit : fits) hits |= lines_through(lines, fit);
  double phantoms = 0;
  hits.for_each([&](std::size_t line) { phantoms += misses(lines[line], mesh) ? 1 : 0; });
  return phantoms == 0 ? 0 : phantoms / static_cast<double>(hits.count());
}

BoxScore score_of(const UnitMesh& mesh, std::span<const Part> parts) {
  const std::vector<Fit> fits = fits_of(mesh, parts);
  BoxScore score;
  score_coverage(mesh, fits, score);
  score.phantom_hits = phantom_share(mesh, fits);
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
