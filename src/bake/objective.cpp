#include "bake/objective.hpp"

#include "bake/random_lines.hpp"

namespace nestbox::detail::baking {
namespace {

// What things cost, where 1 is a phantom hit for every real one.
constexpr double slack_price = 0.3;  // For a slack of 1 in unit space.
constexpr double area_price = 0.002;
// Of `max_parts` parts, of as many boxes being rotated, and of their being of each Kind.
constexpr double all_parts_price = 0.001, all_rotations_price = 0.003;
constexpr std::array all_kinds_prices{0.0, 0.0001, 0.0002, 0.003, 0.0035};
constexpr double skimming_price = 0.04;  // If all are blocked.

// An excess over the tolerance costs up to this. It levels off, so that a tolerance that is far out
// of reach leaves the search to its other aims.
constexpr double excess_price = 1.5;

// In unit space, shots pass at heights from this down to 1/8000, so none is tied to a scale.
constexpr double highest_shot = 0.25;
constexpr int shot_octaves = 11;
constexpr double least_flat_run = 0.1;  // A face must go on below a shot for this long.
constexpr double shot_share = 0.8;      // Of the way to where it would hit the mesh.

// Lines far from the boxes only have to stop wild moves, so they are fewer and heavier.
constexpr double far_line_share = 0.1;

// Almost no line hits a mesh of wires, but its cost must stay finite.
constexpr double least_hit_share = 0.05;

/// The density at which about `count` random lines cross the boxes, which overlap.
double density_for(std::span<const FitBox> boxes, double count, Random& random) {
  constexpr double trial_lines = 2000;  // Enough to estimate the overlap to a few percent.
  const double trial_density = trial_lines / total_area(boxes);
  const std::size_t found = random_lines(boxes, trial_density, random).size();
  return trial_density * count / static_cast<double>(found + 1);
}

double eighth_power(double value) {
  for (int squaring = 0; squaring < 3; ++squaring) value *= value;
  return value;
}

double eighth_root(double value) { return value > 0 ? std::sqrt(std::sqrt(std::sqrt(value))) : 0; }

double price_of_kind(Kind kind) { return all_kinds_prices[static_cast<std::size_t>(kind)]; }

bool is_rotated(const FitBox& box) {
  return largest(abs(box.axes[0])) < 1 || largest(abs(box.axes[1])) < 1;
}

}  // namespace

FitBox surroundings_of(const FitBox& box) {
  // A tenth of a cube's side. Going by area keeps a rod's surroundings thin.
  constexpr double margin_per_root_area = 0.04;
  constexpr double least_margin = 1e-4;  // Gives area to a box that is a point or a line.
  return box.grown(margin_per_root_area * std::sqrt(box.area()) + least_margin);
}

LineSet draw_phantom_lines(const UnitMesh& mesh, std::span<const FitBox> boxes, const FitBox& bound,
                           double count, Random& random) {
  std::vector<FitBox> surroundings(boxes.size());
  std::ranges::transform(boxes, surroundings.begin(), surroundings_of);
  const double density = density_for(surroundings, count, random);
  std::vector<WeightedLine> nearby = random_lines(surroundings, density, random);
  const std::size_t hits =
      std::erase_if(nearby, [&](const WeightedLine& line) { return !misses(line, mesh); });
  const double weight = 1 / std::max(static_cast<double>(hits), least_hit_share * count);

  const FitBox everywhere = surroundings_of(surroundings_of(bound));
  const double far_density = far_line_share * count / everywhere.area();

  LineSet phantoms;
  const auto add_all = [&](const std::vector<WeightedLine>& lines, double line_weight) {
    for (const WeightedLine& line : lines) {
      phantoms.add({line.middle, line.direction, line.reach, static_cast<float>(line_weight)});
    }
  };
  add_all(nearby, weight);
  add_all(random_lines(everywhere, surroundings, far_density, random),
          weight * density / far_density);
  return phantoms;
}

std::vector<WeightedLine> draw_skimming_shots(const UnitMesh& mesh, const Samples& samples,
                                              double count, Random& random) {
  std::vector<WeightedLine> shots;
  const auto [first, last] = samples.on_faces;
  for (int drawn = 0; drawn < count && first < last; ++drawn) {
    const std::size_t index = first + random.below(last - first);
    const Matrix& axes = samples.axes[index];
    const double height = random.magnitude(highest_shot, shot_octaves);
    const Double3 direction = axes * unit_or(random.in_disk(), {1, 0, 0});
    Double3 up = axes[2] * (random.chance(0.5) ? height : -height);
    if (mesh.is_solid_at(Double3(samples.points[index]) + up)) up = -up;
    const Double3 start = Double3(samples.points[index]) + up;

    const double ahead = std::min(mesh.free_run(start, direction), 2.0) * shot_share;
    if (ahead < least_flat_run) continue;
    const Double3 later = start + direction * least_flat_run;
    const double clearance = mesh.free_run(later, -up / height);
    if (clearance < height / 2 || clearance > 2 * height) continue;
    const double behind = std::min(mesh.free_run(start, -direction), 2.0) * shot_share;
    shots.push_back({to_vec3(start + direction * ((ahead - behind) / 2)), to_vec3(direction),
                     static_cast<float>((ahead + behind) / 2),
                     static_cast<float>(skimming_price / count)});
  }
  return shots;
}

double Burden::cost() const {
  const double excess = eighth_root(excess_power);
  return price + slack_price * eighth_root(slack_power) + excess_price * excess / (1 + excess);
}

double BurdenScale::price_of(const Fit& fit) const {
  if (fit.empty()) return 0;
  const double all_price = all_parts_price + price_of_kind(fit.kind) - price_of_kind(cheapest_) +
                           (fit.kind == Kind::box && is_rotated(fit.box) ? all_rotations_price : 0);
  return (area_price * fit.area() + all_price / max_parts_) *
         static_cast<double>(fit.symmetry.copies());
}

Burden BurdenScale::burden_of(const Fit& fit) const {
  const auto [slack, excess] = distances_.slack_of(fit);
  return {price_of(fit), eighth_power(slack), eighth_power(excess)};
}

}  // namespace nestbox::detail::baking
