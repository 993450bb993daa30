#include "bake/objective.hpp"

#include "bake/random_lines.hpp"

namespace nestbox::detail::baking {
namespace {

// Lines far from the boxes only have to stop wild moves, so they are fewer and heavier.
constexpr double far_line_share = 0.1;

constexpr std::size_t trial_lines = 2000;

/// The density at which about `count` random lines cross the boxes, which overlap.
double density_for(std::span<const Slabs> boxes, std::size_t count, Random& random) {
  const double trial_density = trial_lines / total_area(boxes);
  const std::size_t found = random_lines(boxes, trial_density, random).size();
  return trial_density * static_cast<double>(count) / static_cast<double>(found + 1);
}

}  // namespace

Slabs surroundings_of(const Slabs& box) { return box.grown(0.04 * std::sqrt(box.area()) + 1e-4); }

LineSet draw_phantom_lines(const UnitMesh& mesh, std::span<const Slabs> boxes, const Slabs& bound,
                           std::size_t count, Random& random) {
  std::vector<Slabs> surroundings(boxes.size());
  std::ranges::transform(boxes, surroundings.begin(), surroundings_of);
  const Slabs everywhere = surroundings_of(surroundings_of(bound));
  const double density = density_for(surroundings, count, random);
  const double far_density = far_line_share * static_cast<double>(count) / everywhere.area();

  LineSet phantoms;
  const auto add_misses = [&](const std::vector<WeightedLine>& lines, double weight) {
    for (WeightedLine line : lines) {
      line.weight = static_cast<float>(weight / static_cast<double>(count));
      if (misses(line, mesh)) phantoms.add(line);
    }
  };
  add_misses(random_lines(surroundings, density, random), 1);
  add_misses(random_lines(everywhere, surroundings, far_density, random), density / far_density);
  return phantoms;
}

Burden Burden::of(const Slabs& box, const DistanceGrid& distances) {
  double power = distances.slack_of(box);
  for (int squaring = 0; squaring < 3; ++squaring) power *= power;
  return {box.area(), power};
}

double Burden::cost() const {
  return 0.002 * area + 0.3 * std::sqrt(std::sqrt(std::sqrt(slack_power)));
}

}  // namespace nestbox::detail::baking
