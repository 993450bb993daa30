#include "bake/growth.hpp"

#include <algorithm>

namespace nestbox::detail::baking {
namespace {

// Lengths in unit space.
constexpr double extra_growth = 0.015;  // How far a part may outreach the nearest to the points.
constexpr double free_hull_growth = 2e-4;
constexpr double least_thickness = 2e-4;  // So that a part that is a line pays for growing too.

// Most growth is too slight to cross a line. Then it is judged by area.
constexpr double growth_area_price = 0.02;
constexpr std::size_t probed_facets = 3;

/// Stops early once it is above `limit`.
double growth_to_hold(const Fit& fit, std::span<const Double3> points, double limit) {
  double growth = -unbounded;
  for (const Double3& point : points) {
    if (growth > limit || fit.box.excess(point) > limit) return unbounded;
    growth = std::max(growth, fit.excess(point));
  }
  return growth;
}

}  // namespace

double GrowthCosts::height_of(const Double3& point) const {
  double least = unbounded;
  for (const Fit& fit : fits_) least = std::min(least, growth_to_hold(fit, {&point, 1}, least));
  return least;
}

GrowthCosts::Choice GrowthCosts::cheapest_for(std::span<const Double3> points) const {
  std::vector<Choice> nearby;
  Choice nearest{0, unbounded};
  for (std::uint32_t part = 0; part < fits_.size(); ++part) {
    const Choice choice{part, growth_to_hold(fits_[part], points, nearest.growth + extra_growth)};
    if (choice.growth < nearest.growth) nearest = choice;
    if (choice.growth < unbounded) nearby.push_back(choice);
  }
  std::erase_if(nearby, [&](const Choice& c) { return c.growth > nearest.growth + extra_growth; });
  const double free_growth = fits_[nearest.part].kind == Kind::hull ? free_hull_growth : 0;
  if (nearby.size() == 1 || nearest.growth <= free_growth) return nearest;

  double least_cost = unbounded;
  for (const Choice& choice : nearby) {
    if (const double cost = cost_of(choice.part, points); cost < least_cost) {
      least_cost = cost;
      nearest = choice;
    }
  }
  return nearest;
}

double GrowthCosts::cost_of(std::uint32_t part, std::span<const Double3> points) const {
  const Fit& fit = fits_[part];
  if (fit.kind == Kind::hull) return cost_of_hull(fit, points);
  Fit larger = fit;
  for (const Double3& point : points) larger.include(point);
  const auto cost = [&](const Fit& shape) {
    return weight_through(lines_at_stake_[part], shape, {}) +
           growth_area_price * shape.grown(least_thickness).area();
  };
  return cost(larger) - cost(fit);
}

/// A point raises a tent over each facet that sees it. Too few lines cross those to tell, so the
/// largest are probed for air. One blocks lines in proportion to its width and its height.
double GrowthCosts::cost_of_hull(const Fit& hull, std::span<const Double3> points) const {
  struct Tent {
    double width = 0, height = 0;
    Double3 probe;
  };
  std::array<Tent, probed_facets> tents{};
  const auto size_of = [](const Tent& tent) { return tent.width * tent.height; };
  for (const Facet& facet : hull.facets) {
    double height = 0;
    for (const Double3& point : points) height = at_least(facet.side.excess(point) / 2, height);
    if (height <= 0) continue;
    const Double3 top = std::ranges::max(points, {}, [&](auto& p) { return facet.side.excess(p); });
    const auto& [a, b, c] = facet.corners;
    const Tent tent{(length(b - a) + length(c - b) + length(a - c)) / 3, height,
                    (top + facet.middle()) / 2};
    Tent& least = *std::ranges::min_element(tents, {}, size_of);
    if (size_of(tent) > size_of(least)) least = tent;
  }

  double beyond_box = 0;
  for (const Double3& point : points) beyond_box = std::max(beyond_box, hull.box.excess(point));
  double cost = growth_area_price * beyond_box * (beyond_box + std::sqrt(hull.area()));
  for (const Tent& tent : tents) {
    if (tent.height == 0) continue;
    const double air = std::min(tent.height, mesh_.distance_to(tent.probe));
    cost += tent.width * (air + growth_area_price * tent.height);
  }
  return cost;
}

}  // namespace nestbox::detail::baking
