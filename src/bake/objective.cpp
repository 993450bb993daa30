#include "bake/objective.hpp"

#include "bake/random_lines.hpp"

namespace nestbox::detail::baking {
namespace {

// What things cost, where 1 is a phantom hit for every real one.
constexpr double slack_price = 0.3;  // For a slack of 1 in unit space.
constexpr double area_price = 0.002;
constexpr double all_boxes_price = 0.001, all_rotations_price = 0.003;  // Of `max_boxes` boxes.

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
      phantoms.add({line.direction, line.moment, static_cast<float>(line_weight)});
    }
  };
  add_all(nearby, weight);
  add_all(random_lines(everywhere, surroundings, far_density, random),
          weight * density / far_density);
  return phantoms;
}

double Burden::cost() const {
  return price + slack_price * std::sqrt(std::sqrt(std::sqrt(slack_power)));
}

double BurdenScale::price_of(const FitBox& box) const {
  if (box.empty()) return 0;
  return area_price * box.area() +
         (all_boxes_price + (is_rotated(box) ? all_rotations_price : 0)) / max_boxes_;
}

Burden BurdenScale::burden_of(const FitBox& box) const {
  double power = distances_.slack_of(box);
  for (int squaring = 0; squaring < 3; ++squaring) power *= power;
  return {price_of(box), power};
}

}  // namespace nestbox::detail::baking
