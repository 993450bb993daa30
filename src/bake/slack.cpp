// Branch and bound. A step along the skin changes the distance by no more than its length, so the
// distance at a patch's middle, plus its radius, bounds the distance anywhere on it.
#include "bake/slack.hpp"

#include <map>

#include "bake/pieces.hpp"

namespace nestbox::detail::baking {
namespace {

// In unit space. A face is buried if it is this deep in another box. Faces that only coincide are
// not, or two boxes that end in one plane would hide each other's ends.
constexpr double burial_depth = 1e-6;
constexpr double slack_precision = 1e-4;

// Where much of the skin is as far away as the farthest point, the bound would never close.
constexpr int most_patch_cuts = 10'000;

std::vector<Polygon> skin_of(std::span<const FitBox> boxes) {
  std::vector<Polygon> skin;
  for (const FitBox& box : boxes) {
    std::vector<FitBox> others;
    for (const FitBox& other : boxes) {
      if (gap_between(box, other) < -burial_depth) others.push_back(other.grown(-burial_depth));
    }
    for (const Polygon& face : faces_of(box)) {
      std::ranges::move(pieces_outside(face, others), std::back_inserter(skin));
    }
  }
  return skin;
}

}  // namespace

double measure_slack(const UnitMesh& mesh, std::span<const FitBox> boxes) {
  double slack = 0;
  std::multimap<double, Polygon, std::greater<>> by_bound;
  const auto measure = [&](Polygon patch) {
    if (patch.corners.empty()) return;
    const Double3 middle = mean_of(patch.corners);
    const double distance = mesh.distance_to(middle);
    slack = std::max(slack, distance);
    double radius = 0;
    for (const Double3& corner : patch.corners) radius = std::max(radius, length(corner - middle));
    by_bound.emplace(distance + radius, std::move(patch));
  };

  for (Polygon& patch : skin_of(boxes)) {
    for (const Double3& corner : patch.corners) slack = std::max(slack, mesh.distance_to(corner));
    measure(std::move(patch));
  }
  for (int cuts = 0; cuts < most_patch_cuts && !by_bound.empty(); ++cuts) {
    const auto loosest = by_bound.extract(by_bound.begin());
    if (loosest.key() <= slack + slack_precision) break;
    for (Polygon& half : halves_of(loosest.mapped())) measure(std::move(half));
  }
  return slack;
}

}  // namespace nestbox::detail::baking
