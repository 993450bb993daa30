#include "bake/random_lines.hpp"

#include <algorithm>

namespace nestbox::detail::baking {
namespace {

/// Uniform lines enter a convex body evenly over its area, at angles that follow the cosine law.
/// A line is the same both ways, so it does not matter which way it points.
WeightedLine random_line(const FitBox& box, Random& random) {
  const Double3 size = box.size();
  const Double3 face_areas{size.y * size.z, size.z * size.x, size.x * size.y};
  const double pick = random.share() * (face_areas.x + face_areas.y + face_areas.z);
  const int axis = pick < face_areas.x ? 0 : pick < face_areas.x + face_areas.y ? 1 : 2;

  Double3 shares = random.shares();
  shares[axis] = shares[axis] < 0.5 ? 0 : 1;
  const Double3 disk = random.in_disk();
  const Double3 direction = box.axes[(axis + 1) % 3] * disk.x + box.axes[(axis + 2) % 3] * disk.y +
                            box.axes[axis] * std::sqrt(1 - length_squared(disk));
  return {to_vec3(box.at(shares)), to_vec3(direction)};
}

}  // namespace

double total_area(std::span<const FitBox> boxes) {
  double area = 0;
  for (const FitBox& box : boxes) area += box.area();
  return area;
}

std::vector<WeightedLine> random_lines(const FitBox& box, std::span<const FitBox> avoided,
                                       double density, Random& random) {
  const auto count = static_cast<std::size_t>(box.area() * density + random.share());
  LineSet drawn;
  while (drawn.size() < count) drawn.add(random_line(box, random));

  Subset dropped(count);
  for (const FitBox& other : avoided) dropped |= lines_through(drawn, {other});
  std::vector<WeightedLine> kept;
  for (std::size_t index = 0; index < count; ++index) {
    if (!dropped.has(index)) kept.push_back(drawn[index]);
  }
  return kept;
}

std::vector<WeightedLine> random_lines(std::span<const FitBox> boxes, double density,
                                       Random& random) {
  std::vector<WeightedLine> lines;
  for (std::size_t index = 0; index < boxes.size(); ++index) {
    // A line belongs to the first box that it crosses, so none is twice as likely.
    const auto more = random_lines(boxes[index], boxes.first(index), density, random);
    lines.insert(lines.end(), more.begin(), more.end());
  }
  return lines;
}

bool misses(const WeightedLine& line, const UnitMesh& mesh) {
  return !mesh.is_hit_by_line(line.middle, line.direction);
}

double phantom_share(const UnitMesh& mesh, std::span<const Fit> fits, double line_count) {
  std::vector<FitBox> boxes(fits.size());
  std::ranges::transform(fits, boxes.begin(), &Fit::box);
  const double area = total_area(boxes);
  if (area == 0) return 0;
  const double density = line_count / area;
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

}  // namespace nestbox::detail::baking
