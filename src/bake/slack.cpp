// Branch and bound. A step along the skin changes the distance by no more than its length, so the
// distance at a patch's middle, plus its radius, bounds the distance anywhere on it. A round part's
// patches lie on its box, and stand for the nearest points of the part, which are no farther apart.
#include "bake/slack.hpp"

#include <map>

#include "bake/uncovered.hpp"

namespace nestbox::detail::baking {
namespace {

// In unit space. A face is buried if it is this deep in another part. Faces that only coincide are
// not, or two boxes that end in one plane would hide each other's ends.
constexpr double burial_depth = 1e-6;
constexpr double slack_precision = 1e-4;

// Where much of the skin is as far away as the farthest point, the bound would never close.
constexpr int most_patch_cuts = 10'000;

std::vector<Polygon> faces_around(const Fit& fit) {
  const std::array<Polygon, 6> of_box = faces_of(fit.box);
  if (fit.facets.empty()) return {of_box.begin(), of_box.end()};
  std::vector<Polygon> faces;
  for (const Facet& facet : fit.facets)
    faces.push_back({{facet.corners.begin(), facet.corners.end()}});
  return faces;
}

class SlackMeter {
 public:
  SlackMeter(const UnitMesh& mesh, std::span<const Fit> fits) : mesh_(mesh), fits_(fits) {
    for (const Fit& fit : fits) insides_.push_back(fit.grown(-burial_depth));
    unclipped_.resize(fits.size());
    for (std::size_t part = 0; part < fits.size(); ++part) add_skin_of(part);
  }

  double run() {
    for (int cuts = 0; cuts < most_patch_cuts && !by_bound_.empty(); ++cuts) {
      const auto loosest = by_bound_.extract(by_bound_.begin());
      if (loosest.key() <= slack_ + slack_precision) break;
      const auto& [part, patch] = loosest.mapped();
      for (Polygon& half : halves_of(patch)) measure(part, std::move(half));
    }
    return slack_;
  }

 private:
  void add_skin_of(std::size_t part) {
    const Fit& fit = fits_[part];
    std::vector<const Fit*> clippers;
    for (std::size_t other = 0; other < fits_.size(); ++other) {
      if (other == part || gap_between(fit.box, fits_[other].box) >= -burial_depth) continue;
      const bool is_flat_pair = !is_round(fit.kind) && !is_round(fits_[other].kind);
      (is_flat_pair ? clippers : unclipped_[part]).push_back(&insides_[other]);
    }
    for (Polygon& face : faces_around(fit)) {
      for (Polygon& patch : pieces_outside(std::move(face), clippers)) {
        for (const Double3& corner : patch.corners) probe(part, corner, 0);
        measure(part, std::move(patch));
      }
    }
  }

  /// The distance from the skin at this point, or nothing if all within `radius` of it is buried.
  std::optional<double> probe(std::size_t part, const Double3& on_patch, double radius) {
    const Double3 point = is_round(fits_[part].kind) ? fits_[part].nearest_to(on_patch) : on_patch;
    double height = unbounded;
    for (const Fit* other : unclipped_[part]) height = std::min(height, other->excess(point));
    if (height < -radius) return std::nullopt;
    const double distance = mesh_.distance_to(point);
    if (height >= 0) slack_ = std::max(slack_, distance);
    return distance;
  }

  void measure(std::size_t part, Polygon patch) {
    if (patch.corners.empty()) return;
    const Double3 middle = mean_of(patch.corners);
    double radius = 0;
    for (const Double3& corner : patch.corners) radius = std::max(radius, length(corner - middle));
    if (const std::optional<double> distance = probe(part, middle, radius)) {
      by_bound_.emplace(*distance + radius, std::pair{part, std::move(patch)});
    }
  }

  const UnitMesh& mesh_;
  std::span<const Fit> fits_;
  std::vector<Fit> insides_;
  std::vector<std::vector<const Fit*>> unclipped_;  // Others that may bury each part's patches.
  std::multimap<double, std::pair<std::size_t, Polygon>, std::greater<>> by_bound_;
  double slack_ = 0;
};

/// The same search through the volume of the parts, for a distance above `slack`.
double deepest_air(const UnitMesh& mesh, std::span<const Fit> fits, double slack) {
  std::multimap<double, std::pair<const Fit*, FitBox>, std::greater<>> by_bound;
  const auto measure = [&](const Fit& fit, const FitBox& block) {
    const double radius = length(block.size()) / 2, excess = fit.excess(block.center());
    if (excess > radius) return;
    const double distance = mesh.distance_to(block.center());
    if (excess <= 0) slack = std::max(slack, distance);
    by_bound.emplace(distance + radius, std::pair{&fit, block});
  };
  for (const Fit& fit : fits) measure(fit, fit.box);
  for (int cuts = 0; cuts < most_patch_cuts && !by_bound.empty(); ++cuts) {
    const auto loosest = by_bound.extract(by_bound.begin());
    if (loosest.key() <= slack + slack_precision) break;
    const auto& [fit, block] = loosest.mapped();
    const int axis = largest_axis(block.size());
    FitBox low = block, high = block;
    low.high[axis] = high.low[axis] = (block.low[axis] + block.high[axis]) / 2;
    measure(*fit, low);
    measure(*fit, high);
  }
  return slack;
}

}  // namespace

double measure_slack(const UnitMesh& mesh, std::span<const Fit> fits) {
  const double slack = SlackMeter(mesh, fits).run();
  return mesh.is_hollow() ? deepest_air(mesh, fits, slack) : slack;
}

}  // namespace nestbox::detail::baking
