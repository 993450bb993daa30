#include "bake/region.hpp"

#include "math/rotation.hpp"

namespace nestbox::detail::baking {
namespace {

// A try is dropped if the scouts say that it costs this much more than the best: about two of them.
constexpr double scouting_doubt = 1.5e-4;

// Steps come in all sizes at once, so that the walk needs no schedule.
constexpr int step_octaves = 6;
constexpr double largest_turn = 0.5;  // Radians.

constexpr double work_of_a_try = 60, work_of_a_burden = 170;

void move_face(Slabs& box, int face, double outward) {
  if (face < 3) {
    box.low[face] -= outward;
  } else {
    box.high[face - 3] += outward;
  }
}

}  // namespace

RegionSearch::RegionSearch(Region region, const BoxPair& start, Random& random, WorkMeter& meter)
    : region_(std::move(region)), start_(start), random_(random), meter_(meter) {
  judge(start);
  start_cost_ = best_.cost;
  try_with(start[0], start[1].axes);
}

/// Keeps the pair if it is the best so far. The cheap reasons to reject it come first.
void RegionSearch::judge(const BoxPair& pair) {
  if (best_.cost != unbounded && std::ranges::is_permutation(pair, best_.boxes)) return;
  const BurdenScale& scale = *region_.scale;
  const auto weigh = [&](const LineSet& lines) {
    meter_.spend(static_cast<double>(lines.packs().size() * (pair[1].empty() ? 1 : 2)));
    return weight_through(lines, pair[0], pair[1]);
  };
  const double least_burden =
      region_.outside_burden.cost() + scale.price_of(pair[0]) + scale.price_of(pair[1]);

  const double scout_hits = weigh(region_.scouts);
  const double likely_hits = best_.phantom_hits + (scout_hits - best_.scout_hits) * lines_per_scout;
  if (likely_hits + least_burden > best_.cost + scouting_doubt) return;

  const double phantom_hits = weigh(region_.lines);
  if (phantom_hits + least_burden >= best_.cost) return;

  meter_.spend(2 * work_of_a_burden);
  const Burden burden =
      region_.outside_burden + scale.burden_of(pair[0]) + scale.burden_of(pair[1]);
  const double cost = phantom_hits + burden.cost();
  if (cost < best_.cost) best_ = {pair, cost, phantom_hits, scout_hits};
}

/// The follower takes what the leader leaves, and then the leader what the follower leaves. So
/// the pair holds every point, whatever the leader was.
void RegionSearch::try_with(const Slabs& leader, const Matrix& follower_axes) {
  const auto around_rest = [&](const Slabs& other, const Matrix& axes) {
    meter_.spend(static_cast<double>(region_.points.packs().size()));
    return slabs_around_rest(region_.points, reach_of(other), axes);
  };
  meter_.spend(work_of_a_try);
  const Slabs follower = around_rest(leader, follower_axes);
  const Slabs refitted = leader.empty() ? Slabs{} : around_rest(follower, leader.axes);
  judge(follower.empty() ? BoxPair{refitted, follower} : BoxPair{follower, refitted});
}

void RegionSearch::improve(int tries) {
  for (; tries > 0 && !best()[0].empty(); --tries) {
    const int follower = best()[1].empty() ? 0 : random_.below(2);
    const Slabs& leader = best()[1 - follower];
    const Matrix& axes = best()[follower].axes;
    // Move the leader's faces, turn the follower, or now and then do both.
    const double kind = leader.empty() ? 1 : random_.share();
    const Slabs moved = kind < 0.55 ? with_moved_faces(leader) : leader;
    try_with(moved, kind > 0.4 ? turned(axes, leader.axes) : axes);
  }
}

void RegionSearch::restart_merged() {
  best_ = {};
  for (const Matrix& axes : {start_[0].axes, start_[1].axes, Matrix{}}) try_with({}, axes);
}

void RegionSearch::restart_split(int tries) {
  if (region_.points.size() == 0) return;
  const auto some_axes = [&] {
    return random_.chance(0.5) ? start_[0].axes : random_triangle_axes();
  };
  best_ = {};
  for (; tries > 0; --tries) {
    Slabs part = slabs_around_rest(region_.points, {}, some_axes());
    for (int cuts = 1 + random_.below(2); cuts > 0; --cuts) {
      const int axis = random_.below(3);
      const Vec3 on_cut = region_.points[random_.below(region_.points.size())];
      Double3& end = random_.chance(0.5) ? part.low : part.high;
      end[axis] = part.local(on_cut)[axis];
    }
    try_with(part, some_axes());
  }
}

void RegionSearch::restart_halved() {
  Slabs half = start_[0];
  const int axis = largest_axis(half.size());
  half.high[axis] -= half.size()[axis] * (0.5 + 0.1 * random_.signed_share());
  best_ = {};
  try_with(half, half.axes);
}

Slabs RegionSearch::with_moved_faces(Slabs box) {
  const double largest_step = std::sqrt(box.area()) / 2 + largest(box.size()) / 4;
  const double step = random_.magnitude(largest_step, step_octaves);
  if (random_.chance(0.7)) {
    const int face = random_.below(6);
    move_face(box, face, random_.chance(0.55) ? -step : step);
  } else {
    // Taking a corner off the other box's hands often needs several faces to move at once.
    for (int face = 0; face < 6; ++face) move_face(box, face, step * (random_.share() - 0.1));
  }
  return box;
}

/// Small turns find a good fit. Only the axes that the mesh itself suggests find an exact one.
Matrix RegionSearch::turned(const Matrix& axes, const Matrix& other_axes) {
  const double kind = random_.share();
  if (kind < 0.03) return {};
  if (kind < 0.06) return other_axes;
  if (kind < 0.16) return random_triangle_axes();
  if (kind < 0.26) {
    // Lays the nearest face flat on a triangle, or the nearest edge along one of its edges.
    const Matrix& triangle = random_triangle_axes();
    const Double3 target = triangle[random_.chance(0.6) ? 2 : 0];
    const int nearest = largest_axis(abs(transposed_times(axes, target)));
    return axes_from(target, axes[(nearest + 1) % 3]);
  }
  Double3 turn = random_.shares() * 2 - all_axes(1);
  // A turn about one of the box's own axes keeps two faces as flush as they were.
  if (kind < 0.7) turn = times(turn, Matrix{}[largest_axis(abs(turn))]);
  return axes * rotation_by(turn * random_.magnitude(largest_turn, step_octaves));
}

const Matrix& RegionSearch::random_triangle_axes() {
  return *region_.axes[random_.below(region_.axes.size())];
}

}  // namespace nestbox::detail::baking
