#include "bake/subproblem.hpp"

#include "math/rotation.hpp"

namespace nestbox::detail::baking {
namespace {

// A try is dropped if its cost, estimated from the scout lines, is this much above the best. That
// is the weight of about two scouts.
constexpr double scouting_doubt = 1.5e-4;

// Steps come in all sizes at once, so that the walk needs no schedule.
constexpr int step_octaves = 6;
constexpr double largest_rotation = 0.5;  // Radians.

// The mix of random steps. Each number is where a kind's share of [0, 1) begins or ends.
// A step moves the leader's faces, rotates the follower, or where the two ranges overlap does both.
constexpr double move_faces_below = 0.55, rotate_above = 0.4;
// A rotation takes the model's axes, the other box's or a triangle's, aligns one axis with a
// triangle, or is a small one: about one of the box's axes, or else about any.
constexpr double model_axes_below = 0.03, other_axes_below = 0.06, triangle_axes_below = 0.16;
constexpr double align_below = 0.26, about_own_axis_below = 0.7;

constexpr double one_face_chance = 0.7, inward_chance = 0.55;
constexpr double align_face_chance = 0.6;  // Otherwise an edge is aligned.
constexpr double inward_share = 0.1;       // Of the range of a step that moves all six faces.
constexpr double halving_jitter = 0.1;     // As a share of the box's length.

constexpr double work_of_a_try = 60, work_of_a_burden = 170;

void move_face(FitBox& box, int face, double outward) {
  if (face < 3) {
    box.low[face] -= outward;
  } else {
    box.high[face - 3] += outward;
  }
}

}  // namespace

SubproblemSearch::SubproblemSearch(Subproblem subproblem, const BoxPair& start, Random& random,
                                   WorkMeter& meter)
    : subproblem_(std::move(subproblem)), start_(start), random_(random), meter_(meter) {
  judge(start);
  start_cost_ = best_.cost;
  try_with(start[0], start[1].axes);
}

/// Keeps the pair if it is the best so far. The cheap reasons to reject it come first.
void SubproblemSearch::judge(const BoxPair& pair) {
  if (best_.cost != unbounded && std::ranges::is_permutation(pair, best_.boxes)) return;
  const BurdenScale& scale = *subproblem_.scale;
  const auto weigh = [&](const LineSet& lines) {
    meter_.spend(static_cast<double>(lines.packs().size() * (pair[1].empty() ? 1 : 2)));
    return weight_through(lines, pair[0], pair[1]);
  };
  const double least_burden =
      subproblem_.outside_burden.cost() + scale.price_of(pair[0]) + scale.price_of(pair[1]);

  const double scout_hits = weigh(subproblem_.scouts);
  const double likely_hits = best_.phantom_hits + (scout_hits - best_.scout_hits) * lines_per_scout;
  if (likely_hits + least_burden > best_.cost + scouting_doubt) return;

  const double phantom_hits = weigh(subproblem_.lines);
  if (phantom_hits + least_burden >= best_.cost) return;

  meter_.spend(2 * work_of_a_burden);
  const Burden burden =
      subproblem_.outside_burden + scale.burden_of(pair[0]) + scale.burden_of(pair[1]);
  const double cost = phantom_hits + burden.cost();
  if (cost < best_.cost) best_ = {pair, cost, phantom_hits, scout_hits};
}

/// The follower takes what the leader leaves, and then the leader what the follower leaves. So
/// the pair holds every point, whatever the leader was.
void SubproblemSearch::try_with(const FitBox& leader, const Matrix& follower_axes) {
  const auto around_rest = [&](const FitBox& other, const Matrix& axes) {
    meter_.spend(static_cast<double>(subproblem_.points.packs().size()));
    return bounding_box_of_rest(subproblem_.points, reach_of(other), axes);
  };
  meter_.spend(work_of_a_try);
  const FitBox follower = around_rest(leader, follower_axes);
  const FitBox refitted = leader.empty() ? FitBox{} : around_rest(follower, leader.axes);
  judge(follower.empty() ? BoxPair{refitted, follower} : BoxPair{follower, refitted});
}

void SubproblemSearch::improve(int tries) {
  for (; tries > 0 && !best()[0].empty(); --tries) {
    const int follower = best()[1].empty() ? 0 : random_.below(2);
    const FitBox& leader = best()[1 - follower];
    const Matrix& axes = best()[follower].axes;
    const double kind = leader.empty() ? 1 : random_.share();
    const FitBox moved = kind < move_faces_below ? with_moved_faces(leader) : leader;
    try_with(moved, kind > rotate_above ? rotated(axes, leader.axes) : axes);
  }
}

void SubproblemSearch::restart_merged() {
  best_ = {};
  for (const Matrix& axes : {start_[0].axes, start_[1].axes, Matrix{}}) try_with({}, axes);
}

void SubproblemSearch::restart_split(int tries) {
  if (subproblem_.points.size() == 0) return;
  const auto some_axes = [&] {
    return random_.chance(0.5) ? start_[0].axes : random_triangle_axes();
  };
  best_ = {};
  for (; tries > 0; --tries) {
    FitBox cut_box = bounding_box_of_rest(subproblem_.points, {}, some_axes());
    for (int cuts = 1 + random_.below(2); cuts > 0; --cuts) {
      const int axis = random_.below(3);
      const Vec3 on_cut = subproblem_.points[random_.below(subproblem_.points.size())];
      Double3& end = random_.chance(0.5) ? cut_box.low : cut_box.high;
      end[axis] = cut_box.local(on_cut)[axis];
    }
    try_with(cut_box, some_axes());
  }
}

void SubproblemSearch::restart_halved() {
  FitBox half = start_[0];
  const int axis = largest_axis(half.size());
  half.high[axis] -= half.size()[axis] * (0.5 + halving_jitter * random_.signed_share());
  best_ = {};
  try_with(half, half.axes);
}

FitBox SubproblemSearch::with_moved_faces(FitBox box) {
  const double largest_step = std::sqrt(box.area()) / 2 + largest(box.size()) / 4;
  const double step = random_.magnitude(largest_step, step_octaves);
  if (random_.chance(one_face_chance)) {
    const int face = random_.below(6);
    move_face(box, face, random_.chance(inward_chance) ? -step : step);
  } else {
    // Taking over a corner from the other box often needs several faces to move at once.
    for (int face = 0; face < 6; ++face)
      move_face(box, face, step * (random_.share() - inward_share));
  }
  return box;
}

/// Small rotations find a good fit. Only axes taken from the mesh find an exact one.
Matrix SubproblemSearch::rotated(const Matrix& axes, const Matrix& other_axes) {
  const double kind = random_.share();
  if (kind < model_axes_below) return {};
  if (kind < other_axes_below) return other_axes;
  if (kind < triangle_axes_below) return random_triangle_axes();
  if (kind < align_below) {
    // Lays the nearest face flat on a triangle, or the nearest edge along one of its edges.
    const Matrix& triangle = random_triangle_axes();
    const Double3 target = triangle[random_.chance(align_face_chance) ? 2 : 0];
    const int nearest = largest_axis(abs(transposed_times(axes, target)));
    return axes_from(target, axes[(nearest + 1) % 3]);
  }
  Double3 rotation = random_.shares() * 2 - all_axes(1);
  // A rotation about one of the box's own axes keeps two faces as flush as they were.
  if (kind < about_own_axis_below)
    rotation = times(rotation, Matrix{}[largest_axis(abs(rotation))]);
  return axes * rotation_by(rotation * random_.magnitude(largest_rotation, step_octaves));
}

const Matrix& SubproblemSearch::random_triangle_axes() {
  return *subproblem_.axes[random_.below(subproblem_.axes.size())];
}

}  // namespace nestbox::detail::baking
