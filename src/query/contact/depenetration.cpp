// Tries ever longer jumps in likely directions until one lands in the open, sweeps back from there
// to a touch, and turns toward that touch's normal while that is shorter (Je and others 2012).
#include "query/contact/depenetration.hpp"

#include "convex/epa.hpp"
#include "convex/sat.hpp"
#include "query/closest.hpp"
#include "query/first_few.hpp"
#include "query/midphase/candidates.hpp"

namespace nestbox::detail {
namespace {

/// The translation that separates the shapes' convex hulls.
Translation hull_translation(const Pair& pair) {
  const auto support = [&](const Double3& normal) {
    return pair.b.support(normal) -
           pair.from_a(pair.a.support(transposed_times(pair.rotation, -normal)));
  };
  const Translation cores = epa(support, pair_error * (pair.a.reach + pair.b.reach));
  return {cores.depth + pair.a.radius + pair.b.radius, cores.normal};
}

class Directions {
 public:
  void add(const Double3& direction) {
    const Double3 unit = unit_or(direction, {});
    const auto is_alike = [&](const Double3& other) { return dot(unit, other) > 0.99; };
    if (unit != Double3{} && !is_full() && std::none_of(begin(), end(), is_alike)) {
      directions_[count_++] = unit;
    }
  }
  void add_both_ways(const Double3& direction) { add(direction), add(-direction); }

  [[nodiscard]] bool is_full() const { return count_ == directions_.size(); }
  [[nodiscard]] const Double3* begin() const { return directions_.data(); }
  [[nodiscard]] const Double3* end() const { return directions_.data() + count_; }

 private:
  std::array<Double3, 20> directions_;
  std::size_t count_ = 0;
};

/// From the middle of the smaller shape to the nearest part of the larger.
Double3 way_to_surface(const Pair& pair) {
  const bool a_is_smaller = &pair.smaller() == &pair.a;
  const Double3 middle = a_is_smaller ? pair.from_a(pair.a.middle()) : pair.to_a(pair.b.middle());
  const Posed point{Point{}};
  const auto nearest = nearest_parts({point, pair.larger(), {}, middle}, infinity);
  const Double3 normal = nearest ? nearest->between.normal : Double3{};
  return a_is_smaller ? normal : pair.rotation * normal;
}

/// Two parts, ranked deepest first, so that the order of the walk does not test_axis.
struct Touching {
  Separation between;
  PartPair parts;
  Slots slots;

  friend bool operator<(const Touching& a, const Touching& b) {
    return std::pair(a.between.gap, a.parts) < std::pair(b.between.gap, b.parts);
  }
};

Directions likely_directions(const Pair& pair) {
  Directions directions;
  directions.add_both_ways(way_to_surface(pair));
  directions.add(pair.from_a(pair.a.middle()) - pair.b.middle());
  std::array<Touching, 16> deepest;
  FirstFew<Touching> found(deepest);
  find_touching(pair, [&](Candidate candidate) {
    const Separation between = separation(pair.convex_a(candidate), pair.convex_b(candidate));
    if (between.gap <= pair.tolerance()) found.add({between, pair.parts(candidate), candidate});
    return false;
  });
  const std::size_t count = std::min(found.finish(), deepest.size());
  for (const Touching& touching : std::span(deepest).first(count)) {
    directions.add(touching.between.normal);
    for (const Convex& part : {pair.convex_b(touching.slots), pair.convex_a(touching.slots)}) {
      for (const Double3& face : SeparatingAxes(Convex{}, part)) directions.add_both_ways(face);
    }
  }
  return directions;
}

struct Exit {
  Penetration push;
  Double3 surface_normal;
};

/// Where `a` stops on its way back from a jump, if that lands in the open.
std::optional<Exit> exit_along(const Pair& pair, const Skin& skin, const Double3& direction,
                               double jump) {
  const Pair at_impact = pair.moved(direction * jump);
  const auto start = find_start(at_impact, skin);
  if (!start) return std::nullopt;
  const auto impact = linear_cast(at_impact.moved(start->shift), direction * -jump, skin);
  if (!impact || impact->t == 0) return std::nullopt;  // At 0 it may have at_impact in the skin.
  const double depth =
      std::max(0.0, jump * (1 - impact->t) + dot(start->shift, direction) - skin.margin);
  const Convex a = pair.moved(direction * depth).convex_a(impact->slots);
  const Convex b = pair.convex_b(impact->slots);
  const Double3 point = touching_point(a, b, separation(a, b).normal);
  return Exit{{depth, direction, point, impact->slots}, impact->normal};
}

Penetration shortened(const Pair& pair, const Skin& skin, Exit exit) {
  constexpr int max_turns = 12;
  for (int rotation = 0; rotation < max_turns; ++rotation) {
    if (dot(exit.push.normal, exit.surface_normal) > 1 - 1e-12) break;
    const double jump = exit.push.depth + skin.depth + skin.margin;
    const auto next = exit_along(pair, skin, exit.surface_normal, jump);
    if (!next || next->push.depth > exit.push.depth) break;
    exit = *next;
  }
  return exit.push;
}

}  // namespace

std::optional<Penetration> depenetrate(const Pair& pair, const Skin& skin, double at_least) {
  const Directions directions = likely_directions(pair);
  const Translation outer = hull_translation(pair);
  std::optional<Penetration> best;
  const auto consider = [&](const Double3& direction, double jump) {
    const auto exit = exit_along(pair, skin, direction, jump);
    if (!exit) return;
    const Penetration push = shortened(pair, skin, *exit);
    if (!best || push.depth < best->depth - pair.tolerance()) best = push;
  };

  // Parting the hulls always works. Only where a shape is hollowed can there be a shorter way.
  consider(outer.normal, outer.depth + 2 * (skin.depth + skin.margin));
  const double surely_clear = 2 * (pair.a.size + pair.b.size + skin.margin);
  double jump = std::max({at_least, 0.01 * pair.smaller().size, 4 * skin.depth});
  while (jump > 0 && jump < (best ? best->depth : surely_clear)) {
    jump *= 2;
    for (const Double3& direction : directions) {
      consider(direction, best ? std::min(jump, 1.25 * best->depth) : jump);
    }
  }
  return best;
}

}  // namespace nestbox::detail
