#include "bake/region.hpp"

#include "math/rotation.hpp"

namespace nestbox::detail::baking {
namespace {

Slabs holding(const Slabs& box) { return box.grown(holding_margin); }

}  // namespace

RegionSearch::RegionSearch(Region region, const BoxPair& start, Random& random)
    : region_(std::move(region)), random_(random) {
  try_pair(start);
  start_cost_ = best_cost_;
  try_with(start[0], start[1].axes);
}

void RegionSearch::try_pair(const BoxPair& pair) {
  if (pair == best_ && best_cost_ != unbounded) return;
  work_ += static_cast<double>(region_.lines.packs().size()) * (pair[1].empty() ? 1 : 2);
  const double phantom_hits = weight_through(region_.lines, pair[0], pair[1]);
  const Burden at_least = region_.outside_burden + Burden{pair[0].area() + pair[1].area()};
  if (phantom_hits + at_least.cost() >= best_cost_) return;

  work_ += 200;
  const Burden burden = region_.outside_burden + Burden::of(pair[0], *region_.distances) +
                        Burden::of(pair[1], *region_.distances);
  if (const double cost = phantom_hits + burden.cost(); cost < best_cost_) {
    best_cost_ = cost;
    best_ = pair;
  }
}

/// The follower takes what the leader leaves, and then the leader what the follower leaves. So
/// the pair holds every point, whatever the leader was.
void RegionSearch::try_with(const Slabs& leader, const Matrix& follower_axes) {
  work_ += static_cast<double>(region_.points.packs().size()) * 1.5 + 40;
  const Slabs follower = slabs_around_rest(region_.points, holding(leader), follower_axes);
  const Slabs rest =
      leader.empty() ? leader : slabs_around_rest(region_.points, holding(follower), leader.axes);
  const bool swapped =
      follower.empty() || (!rest.empty() && rest.axes.columns == best_[0].axes.columns);
  try_pair(swapped ? BoxPair{rest, follower} : BoxPair{follower, rest});
}

const Matrix& RegionSearch::random_triangle_axes() {
  return *region_.axes[random_.below(region_.axes.size())];
}

void RegionSearch::merge() {
  const BoxPair pair = best_;
  best_cost_ = unbounded;
  for (const Slabs& box : pair) try_with({}, box.axes);
  try_with({}, Matrix{});
}

void RegionSearch::split(int trials) {
  if (best_[0].empty()) return;
  const Slabs whole = best_[0];
  best_cost_ = unbounded;
  for (int trial = 0; trial < trials; ++trial) {
    const auto pick_axes = [&] {
      return random_.chance(0.5) ? whole.axes : random_triangle_axes();
    };
    Slabs part = slabs_around_rest(region_.points, {}, pick_axes());
    for (int cuts = 1 + random_.below(2); cuts > 0; --cuts) {
      const int axis = random_.below(3);
      const double place = part.local(region_.points[random_.below(region_.points.size())])[axis];
      (random_.chance(0.5) ? part.low : part.high)[axis] = place;
    }
    try_with(part, pick_axes());
  }
}

Slabs RegionSearch::moved_faces(Slabs box) {
  const double reach = std::sqrt(box.area()) / 2 + largest(box.size()) / 4;
  const double step = random_.magnitude(reach * 0.5, 6);
  const auto move = [&](int face, double outward) {
    if (face < 3) {
      box.low[face] -= outward;
    } else {
      box.high[face - 3] += outward;
    }
  };
  const double kind = random_.share();
  if (kind < 0.4) {
    move(random_.below(6), -step);
  } else if (kind < 0.4 + 0.3) {
    move(random_.below(6), step);
  } else {
    for (int face = 0; face < 6; ++face) move(face, step * (random_.share() - 0.1));
  }
  return box;
}

Matrix RegionSearch::turned(const Matrix& axes, const Matrix& other_axes) {
  const double kind = random_.share();
  if (kind < 0.03) return {};
  if (kind < 0.06) return other_axes;
  if (kind < 0.16) return random_triangle_axes();
  if (kind < 0.26) {
    // Lays the nearest face flat on a triangle, or the nearest edge along one of its edges.
    const Double3 normal = random_triangle_axes()[random_.chance(0.6) ? 2 : 0];
    return axes_from(normal, axes[(largest_axis(abs(transposed_times(axes, normal))) + 1) % 3]);
  }
  Double3 turn;
  if (kind < 0.7) {
    const double way = random_.chance(0.5) ? 1 : -1;
    turn[random_.below(3)] = way;
  } else {
    turn = random_.shares() * 2 - all_axes(1);
  }
  return axes * rotation_by(turn * random_.magnitude(0.5, 6));
}

void RegionSearch::improve(int trials) {
  for (int trial = 0; trial < trials && !best_[0].empty(); ++trial) {
    const int led = best_[1].empty() ? 0 : random_.below(2);
    Slabs leader = best_[1 - led];
    Matrix axes = best_[led].axes;
    const double kind = leader.empty() ? 1 : random_.share();
    if (kind < 0.55) leader = moved_faces(leader);
    if (kind > 0.4) axes = turned(axes, leader.axes);
    try_with(leader, axes);
  }
}

}  // namespace nestbox::detail::baking
