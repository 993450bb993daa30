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

// A hull or a round part has no faces to move. Its steps put a plane in its place, sweep it toward
// the other part, grow it, cut it back at the border or elsewhere, or cut along a triangle.
constexpr double plane_below = 0.25, sweep_below = 0.45, grow_below = 0.53, cut_back_below = 0.7;
constexpr double cut_anywhere_below = 0.8;
constexpr double sweep_growth = 0.1;  // Of the step, so that sides along the path do not block it.
constexpr int border_picks = 10;      // The nearest of so many points stands for the border.
constexpr int tilt_octaves = 4;

// With several kinds, a step tries the most general one, or any, or else keeps the kind.
constexpr double general_kind_below = 0.4, any_kind_below = 0.5;
constexpr double central_chance = 0.6;  // That half of a central part is central too.

constexpr int most_peeled_faces = 10;  // A face is large if it has one in so many of the points.

constexpr int tries_per_hull_try = 5;
constexpr double work_of_a_try = 60, work_of_a_burden = 170;
// For a pack of lines or points, beside the test of the part's box.
constexpr double line_work_of_a_facet = 0.16, point_work_of_a_facet = 0.06, work_of_a_round = 0.7;
constexpr double work_of_a_copy = 2;

double work_to_test(const Fit& fit, double work_of_a_facet) {
  if (fit.empty()) return 0;
  return 1 + (is_round(fit.kind) ? work_of_a_round : 0) +
         work_of_a_facet * static_cast<double>(fit.facets.size());
}

/// The same edges, of which the next one becomes the z axis.
Matrix cycled(const Matrix& axes) { return {{axes[1], axes[2], axes[0]}}; }

void move_face(FitBox& box, int face, double outward) {
  if (face < 3) {
    box.low[face] -= outward;
  } else {
    box.high[face - 3] += outward;
  }
}

}  // namespace

SubproblemSearch::SubproblemSearch(Subproblem subproblem, const FitPair& start, Random& random,
                                   WorkMeter& meter)
    : subproblem_(std::move(subproblem)), start_(start), random_(random), meter_(meter) {
  judge(start);
  start_cost_ = best_.cost;
}

/// Keeps the pair if it is the best so far. The cheap reasons to reject it come first.
void SubproblemSearch::judge(const FitPair& pair) {
  if (best_.cost != unbounded && std::ranges::is_permutation(pair, best_.fits)) return;
  const BurdenScale& scale = *subproblem_.scale;
  const auto weigh = [&](const LineSet& lines) {
    for (const Fit& fit : pair) {
      meter_.spend(static_cast<double>(lines.packs().size() * fit.symmetry.copies()) *
                   work_to_test(fit, line_work_of_a_facet));
    }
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

Fit SubproblemSearch::around_rest(const Region& other, const Form& form) {
  const PointSet& points = subproblem_.points;
  const auto packs = static_cast<double>(points.packs().size());
  if (form.kind == Kind::box && !form.symmetry.central && other.fit.kind == Kind::box &&
      other.cut.normal == Double3{}) {
    meter_.spend(packs);  // Box after box needs no copy of the points.
    const FitBox box = bounding_box_of_rest(points, other.fit.box.grown(reach_margin), form.axes);
    return box.empty() ? Fit{} : Fit{box, Kind::box, form.symmetry};
  }
  meter_.spend(packs * (work_of_a_copy + work_to_test(other.fit, point_work_of_a_facet)));
  const HalfSpace cut{other.cut.normal, other.cut.offset + reach_margin};
  return fit_around(points_outside(points, reach_of(other.fit), cut), form,
                    subproblem_.palette->hull_vertices, meter_);
}

/// The follower takes what the leader leaves, and then the leader what the follower leaves. So
/// the pair holds every point, whatever the leader was. Returns how many tries that counts as.
int SubproblemSearch::try_with(const Region& leader, const Form& leader_form,
                               const Form& follower_form) {
  meter_.spend(work_of_a_try);
  Region follower{around_rest(leader, follower_form)};
  Fit refitted = leader.fit.empty() ? Fit{} : around_rest(follower, leader_form);
  const bool has_hull = follower.fit.kind == Kind::hull || refitted.kind == Kind::hull;
  if (follower.fit.empty()) std::swap(follower.fit, refitted);
  judge({std::move(follower.fit), std::move(refitted)});
  return has_hull ? tries_per_hull_try : 1;
}

void SubproblemSearch::improve(int tries) {
  if (!best()[0].empty() && best() == start_) {
    try_with({start_[1]}, start_[1].form(), start_[0].form());
  }
  while (tries > 0 && !best()[0].empty()) {
    const int follower = best()[1].empty() ? 0 : random_.below(2);
    const Fit& leader = best()[1 - follower];
    Form form = with_some_kind(best()[follower].form());
    const bool is_new_kind = form.kind != best()[follower].kind;
    if (leader.empty() && !has_axes(form.kind) && (!is_new_kind || form.kind == Kind::hull)) {
      --tries;  // That has been tried, and there is nothing to vary.
      continue;
    }
    const double step = leader.empty() ? 1 : has_axes(form.kind) ? random_.share() : 0;
    const Region region = step < move_faces_below ? moved(leader) : Region{leader};
    if (step > rotate_above && !is_new_kind) form.axes = rotated(form.axes, leader.box.axes);
    tries -= try_with(region, with_some_kind(leader.form()), form);
  }
}

void SubproblemSearch::try_alone(Kind kind, const Symmetry& symmetry) {
  if (!has_axes(kind)) {
    try_with({}, {}, {kind, {}, symmetry});
    return;
  }
  const Matrix best_axes = best()[0].empty() ? Matrix{} : best()[0].box.axes;
  for (Matrix axes : {start_[0].box.axes, start_[1].box.axes, best_axes}) {
    for (int turns = is_round(kind) ? 3 : 1; turns > 0; --turns, axes = cycled(axes)) {
      try_with({}, {}, {kind, axes, symmetry});
    }
  }
}

void SubproblemSearch::restart_merged() {
  Symmetry symmetry = start_[0].symmetry;
  if (start_[1].symmetry.central || start_[1].empty()) symmetry.central = true;
  best_ = {};
  const Palette& palette = *subproblem_.palette;
  try_alone(palette.most_general(), symmetry);
  for (const Kind kind : palette.kinds) {
    if (kind != palette.most_general()) try_alone(kind, symmetry);
  }
}

void SubproblemSearch::restart_as(Kind kind) {
  best_ = {};
  keeps_kind_ = true;
  try_alone(kind, start_[0].symmetry);
}

void SubproblemSearch::restart_split(int tries) {
  if (subproblem_.points.size() == 0) return;
  const auto some_axes = [&] {
    return random_.chance(0.5) ? start_[0].box.axes : random_triangle_axes();
  };
  Form leader = start_[0].form();
  leader.kind = subproblem_.palette->most_general();
  Form follower = leader;
  if (leader.symmetry.central) {
    leader.symmetry.central = random_.chance(central_chance);
    follower.symmetry.central = random_.chance(central_chance);
  }
  best_ = {};
  while (tries > 0) {
    leader.axes = some_axes();
    FitBox cut_box = bounding_box_of_rest(subproblem_.points, {}, leader.axes);
    for (int cuts = 1 + random_.below(2); cuts > 0; --cuts) {
      const int axis = random_.below(3);
      const Vec3 on_cut = subproblem_.points[random_point()];
      Double3& end = random_.chance(0.5) ? cut_box.low : cut_box.high;
      end[axis] = cut_box.local(on_cut)[axis];
    }
    follower.axes = some_axes();
    if (is_round(leader.kind)) {
      for (Form* form : {&leader, &follower}) {
        for (int turns = random_.below(3); turns > 0; --turns) form->axes = cycled(form->axes);
      }
    }
    tries -= (try_with({{cut_box}}, leader, follower) + 1) / 2;  // The first cut matters most.
  }
}

void SubproblemSearch::restart_halved() {
  FitBox half = start_[0].box;
  if (is_round(start_[0].kind) || start_[0].symmetry.central) {
    half = bounding_box_of_rest(subproblem_.points, {}, half.axes);
  }
  best_ = {};
  if (!half.empty()) {
    const int axis = largest_axis(half.size());
    half.high[axis] -= half.size()[axis] * (0.5 + halving_jitter * random_.signed_share());
  }
  try_with({{half}}, start_[0].form(), start_[0].form());
}

bool SubproblemSearch::restart_peeled() {
  const PointSet& points = subproblem_.points;
  Fit best_sheet;
  std::size_t most_points = points.size() / most_peeled_faces;
  for (int tries = 0; tries < most_peeled_faces && points.size() > 0; ++tries) {
    const std::size_t point = random_point();
    Fit sheet{bounding_box_of_rest(points, {}, *subproblem_.axes[point])};
    sheet.box.low.z = sheet.box.high.z = sheet.box.local(points[point]).z;
    const std::size_t count = points_in(points, reach_of(sheet)).count();
    if (count <= most_points || count == points.size()) continue;
    most_points = count;
    best_sheet = sheet;
  }
  if (best_sheet.empty()) return false;
  Form leader = start_[0].form();
  leader.axes = best_sheet.box.axes;
  best_ = {};
  try_with({best_sheet}, leader, start_[0].form());
  return true;
}

Form SubproblemSearch::with_some_kind(Form form) {
  const Palette& palette = *subproblem_.palette;
  if (palette.kinds.size() == 1 || keeps_kind_) return form;
  const double pick = random_.share();
  if (pick < general_kind_below) {
    form.kind = palette.most_general();
  } else if (pick < any_kind_below) {
    form.kind = palette.kinds[random_.below(palette.kinds.size())];
    for (int turns = random_.below(3); turns > 0; --turns) form.axes = cycled(form.axes);
  }
  return form;
}

SubproblemSearch::Region SubproblemSearch::moved(const Fit& fit) {
  if (fit.kind == Kind::box) return {{with_moved_faces(fit.box)}};
  const PointSet& points = subproblem_.points;
  if (points.size() == 0) return {fit};

  // The border is the side that faces some point of the other part.
  Double3 target = points[random_point()];
  for (int picks = 0; picks < border_picks && fit.holds(target, reach_margin); ++picks) {
    target = points[random_point()];
  }
  const HalfSpace border = fit.side_toward(target);
  std::size_t nearest = random_point();
  for (int picks = 0; picks < border_picks; ++picks) {
    const std::size_t other = random_point();
    if (std::abs(border.excess(points[other])) < std::abs(border.excess(points[nearest])))
      nearest = other;
  }

  const double step = random_.magnitude(length(fit.box.size()) / 2, step_octaves);
  const Double3 any_way = unit_or(random_.shares() * 2 - all_axes(1), border.normal);
  const Double3 tilted =
      unit_or(border.normal + any_way * random_.magnitude(1, tilt_octaves), border.normal);
  const double offset = dot(tilted, border.projected(points[nearest]));
  const Fit everywhere{{{}, all_axes(-2), all_axes(2)}};
  const double pick = random_.share();
  if (pick < plane_below) return {everywhere, {tilted, offset + step * random_.signed_share()}};
  if (pick < sweep_below) {
    const Double3 way = random_.chance(0.5) ? tilted : unit_or(target - fit.box.center(), tilted);
    return {fit.swept(way * step).grown(sweep_growth * step * random_.share())};
  }
  if (pick < grow_below) return {fit.grown(step / 2)};
  if (pick < cut_back_below) return {fit, {tilted, offset - step}};
  if (pick < cut_anywhere_below) {
    double reach = -unbounded;
    fit.for_each_probe([&](const Double3& probe) { reach = std::max(reach, dot(any_way, probe)); });
    return {fit, {any_way, reach - step / 2}};
  }
  Double3 normal =
      (*subproblem_.axes[nearest])[random_.chance(align_face_chance) ? 2 : random_.below(2)];
  if (dot(normal, border.normal) < 0) normal = -normal;
  // The triangle itself goes to either part.
  const double past = random_.chance(0.5) ? 0 : 2 * reach_margin;
  return {random_.chance(0.5) ? everywhere : fit.grown(2 * step),
          {normal, dot(normal, points[nearest]) - past}};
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
  if (subproblem_.points.size() == 0) return axes;
  const double kind = random_.share();
  if (kind < model_axes_below) return {};
  if (kind < other_axes_below) return other_axes;
  if (kind < triangle_axes_below) return random_triangle_axes();
  if (kind < align_below) {
    // Lays the nearest face flat on a triangle, or the nearest edge along one of its edges.
    const Matrix& triangle = random_triangle_axes();
    const Double3 target = triangle[random_.chance(align_face_chance) ? 2 : 0];
    const int nearest = largest_axis(abs(transposed_times(axes, target)));
    Matrix aligned = axes_from(target, axes[(nearest + 1) % 3]);
    // Each axis keeps its place, since a round part lies along the last.
    for (int turns = 2 - nearest; turns > 0; --turns) aligned = cycled(aligned);
    return aligned;
  }
  Double3 rotation = random_.shares() * 2 - all_axes(1);
  // A rotation about one of the box's own axes keeps two faces as flush as they were.
  if (kind < about_own_axis_below)
    rotation = times(rotation, Matrix{}[largest_axis(abs(rotation))]);
  return axes * rotation_by(rotation * random_.magnitude(largest_rotation, step_octaves));
}

}  // namespace nestbox::detail::baking
