#include "bake/search.hpp"

#include "bake/moves.hpp"
#include "bake/slack.hpp"

namespace nestbox::detail::baking {
namespace {

// For each part that is allowed. Evidence grows only within a range of counts: below it the search
// would be blind, and above it slow.
constexpr double work_per_part = 9e6;
constexpr double points_per_part = 450, lines_per_part = 3200, grid_nodes_per_part = 500;
constexpr double points_per_hull = 250, shots_per_part = 300;
constexpr std::size_t fewest_evidence_parts = 8, most_evidence_parts = 96;

constexpr std::size_t fewest_extra_parts = 40, most_extra_parts = 160;
constexpr int exchanges_per_seal = 3;
constexpr int finishing_rounds = 4;
constexpr double finishing_share = 0.2, finish_start = 1 - finishing_share;  // Of the budget.

// More would slow the search, and hardly change where it puts the borders.
constexpr std::size_t most_search_vertices = 40;
// Most seals only steer the search, and of a dense mesh they take about this many triangles.
constexpr double sketch_triangles = 20'000;

// One part is taken for the whole mesh if its phantom hits are below these, in the order of Kind. A
// round one is allowed more, since the mesh's facets most likely stand for a round thing.
constexpr std::array lone_phantom_hits{0.04, 0.04, 0.005, 0.04, 0.002};
// Its slack must be within this share of its least extent, so that it hides no feature.
constexpr double lone_slack_share = 0.1;
constexpr int lone_tries = 400;

constexpr double point_part_price = 0.005;  // What it may cost to do without such parts.

Palette for_search(Palette palette) {
  palette.hull_vertices = std::min(palette.hull_vertices, most_search_vertices);
  return palette;
}

/// Where lines are drawn, which is as far as a part may reach.
FitBox range_of(const FitBox& bound, const Palette& palette) {
  if (std::ranges::none_of(palette.kinds, is_round)) return bound;
  const Double3 middle = (bound.low + bound.high) / 2, half = all_axes(length(bound.size()) / 2);
  return {bound.axes, middle - half, middle + half};
}

bool is_point(const Fit& fit) { return largest(fit.box.size()) < reach_margin; }

class Search {
 public:
  Search(const UnitMesh& mesh, const FitBox& bound, const Goal& goal, const Progress& progress)
      : mesh_(mesh),
        bound_(bound),
        goal_(goal),
        symmetry_{mesh.rounding().axis, mesh.rounding().axis >= 0},
        evidence_parts_(static_cast<double>(
            std::clamp(goal.max_parts, fewest_evidence_parts, most_evidence_parts))),
        all_triangles_(mesh.some_triangles()),
        sketch_(mesh.some_triangles(sketch_triangles)),
        meter_(work_for(goal), progress),
        mover_(random_, meter_, goal.peels),
        evidence_{sample_mesh(mesh, bound,
                              evidence_parts_ * (goal.palette.has(Kind::hull) ? points_per_hull
                                                                              : points_per_part),
                              random_),
                  {},
                  {DistanceGrid(mesh, bound, grid_nodes_per_part * evidence_parts_, goal.tolerance),
                   goal.max_parts, goal.palette.kinds.front()},
                  for_search(goal.palette)},
        shots_(draw_skimming_shots(mesh, evidence_.samples, shots_per_part * evidence_parts_,
                                   random_)),
        solution_(evidence_, std::array{Fit{bound, Kind::box, symmetry_}}, meter_) {}

  std::optional<Sealed> run() {
    redraw_lines();
    std::optional<Sealed> sealed = lone_part();
    if (!sealed && !meter_.canceled()) {
      build();
      while (goes_on_until(finish_start)) {
        for (int count = 0;
             count < exchanges_per_seal * seal_spacing() && goes_on_until(finish_start); ++count) {
          exchange();
        }
        reseal(sketch_);
      }
      if (!meter_.canceled()) sealed = finish();
    }
    if (meter_.canceled()) return std::nullopt;
    return sealed;
  }

 private:
  bool goes_on_until(double share) const {
    return meter_.share_spent() < share && !meter_.canceled() && !solution_.is_exact();
  }

  /// Sealing hulls takes longer, and changes them less.
  int seal_spacing() const { return goal_.palette.has(Kind::hull) ? 2 : 1; }

  /// The best one part of the kind around the whole mesh.
  Sealed whole_as(Kind kind) {
    Fit fit{bound_};
    if (kind != Kind::box || symmetry_.has_mirror()) {
      fit = mover_.refit(solution_, solution_.ids().front(), kind, lone_tries);
    }
    Sealed sealed = seal(mesh_, all_triangles_, {fit}, {});
    refit_hulls(sealed, goal_.palette.hull_vertices);
    return sealed;
  }

  /// The answer, if one part is all that is allowed or is good enough. Otherwise it leaves the
  /// solution as one part of the most general kind.
  std::optional<Sealed> lone_part() {
    const Palette& palette = goal_.palette;
    std::optional<Sealed> best, good;
    double best_cost = unbounded, good_cost = unbounded;
    Fit start;
    for (const Kind kind : palette.kinds) {
      if (meter_.canceled() || (good && kind == Kind::hull)) break;
      Sealed sealed = whole_as(kind);
      const Solution alone(evidence_, sealed.fits, meter_);
      if (kind == palette.most_general()) start = sealed.fits.front();
      if (alone.cost() < good_cost && is_good_enough(alone)) {
        good_cost = alone.cost();
        good = sealed;
      }
      if (alone.cost() < best_cost) {
        best_cost = alone.cost();
        best = std::move(sealed);
      }
    }
    if (good || goal_.max_parts == 1 || meter_.canceled()) return good ? good : best;
    solution_ = Solution(evidence_, {&start, 1}, meter_);
    if (is_round(start.kind)) redraw_lines();
    return std::nullopt;
  }

  bool is_good_enough(const Solution& alone) const {
    const Fit fit = alone.fits().front();
    const bool has_no_choice = goal_.palette.kinds.size() == 1 && fit.kind == Kind::box;
    const double most_hits =
        has_no_choice ? 0 : lone_phantom_hits[static_cast<std::size_t>(fit.kind)];
    if (!alone.is_exact() && alone.phantom_hits() >= most_hits) return false;
    double most_slack = std::max(lone_slack_share * smallest(fit.box.size()), reach_margin);
    if (goal_.tolerance > 0) most_slack = std::min(most_slack, goal_.tolerance);
    return measure_slack(mesh_, {&fit, 1}) <= most_slack;
  }

  /// Merging many small parts finds the mesh's features far better than splitting alone does.
  void build() {
    split_to(goal_.max_parts);
    if (!goal_.palette.has(Kind::hull)) reseal(sketch_);
    redraw_lines();
    const std::size_t extra = std::clamp(3 * goal_.max_parts, fewest_extra_parts, most_extra_parts);
    split_to(goal_.max_parts + (goal_.palette.has(Kind::hull) ? extra / 2 : extra));
    mover_.merge(solution_, goal_.max_parts);
    reseal(all_triangles_);
  }

  /// Without polishing, which would undo the cuts that only pay together.
  void split_to(std::size_t count) {
    // A part around one point cannot be split, so the count may never be reached.
    constexpr int most_rounds = 30;
    for (int round = 0; round < most_rounds && solution_.copies() < count; ++round) {
      if (solution_.is_exact() || meter_.canceled()) return;
      mover_.split(solution_,
                   std::min(splits_for(count - solution_.copies()), solution_.size() / 3 + 1));
    }
  }

  std::size_t splits_for(std::size_t more_parts) const {
    return symmetry_.has_mirror() ? (more_parts + 1) / 2 : more_parts;
  }

  /// Moves parts from where they do least to where they are needed most.
  void exchange() {
    Solution trial = solution_;
    const std::size_t splits =
        splits_for(goal_.max_parts - trial.copies() + goal_.max_parts / 4 + 1);
    mover_.polish(trial, mover_.split(trial, splits), 2);
    mover_.merge(trial, goal_.max_parts);
    mover_.polish(trial, trial.ids(), 1);
    if (trial.cost() < solution_.cost()) solution_ = std::move(trial);
  }

  /// Polishes the sealed solution against fresh lines and ever more witnesses. Gives the best parts
  /// that came out of a sealing.
  Sealed finish() {
    redraw_lines();
    Sealed best = std::move(last_sealed_);
    const int rounds = finishing_rounds / seal_spacing();
    for (int round = 1; round <= rounds && !meter_.canceled(); ++round) {
      const double end = 1 - finishing_share * (rounds - round) / rounds;
      do {
        mover_.polish(solution_, solution_.ids(), 1);
      } while (solution_.size() > 1 && goes_on_until(end));
      if (round % 2 == 1) mover_.choose_kinds(solution_, evidence_.palette);
      reseal(sketch_);
      if (solution_.cost() < Solution(evidence_, best.fits, meter_).cost())
        best = std::move(last_sealed_);
    }
    if (sketch_.size() < all_triangles_.size()) best = sealed_anew(best.fits);

    // A part that the seal has left a mere point is better given to a neighbor, if one is near.
    std::vector<Fit> fits = best.fits;
    if (std::erase_if(fits, is_point) > 0 && !fits.empty()) {
      Sealed without = sealed_anew(fits);
      if (solution_.cost() < Solution(evidence_, best.fits, meter_).cost() + point_part_price) {
        best = std::move(without);
      }
    }
    return best;
  }

  Sealed sealed_anew(std::span<const Fit> fits) {
    solution_ = Solution(evidence_, fits, meter_);
    reseal(all_triangles_);
    return std::move(last_sealed_);
  }

  void redraw_lines() {
    const std::vector<Fit> fits = solution_.fits();
    std::vector<FitBox> boxes;
    for (const Fit& fit : fits) {
      boxes.push_back(fit.box);
      if (fit.symmetry.has_twin()) boxes.push_back(fit.mirrored().box);
    }
    evidence_.phantom_lines = draw_phantom_lines(mesh_, boxes, range_of(bound_, goal_.palette),
                                                 lines_per_part * evidence_parts_, random_);
    for (const WeightedLine& shot : shots_) evidence_.phantom_lines.add(shot);
    solution_ = Solution(evidence_, fits, meter_);
  }

  void refit_hulls(Sealed& sealed, std::size_t vertices) {
    for (std::size_t index = 0; index < sealed.fits.size(); ++index) {
      if (sealed.contents[index].empty()) continue;
      PointSet points;
      for (const Double3& point : sealed.contents[index]) points.add(to_vec3(point));
      // A dense mesh must not use up the budget.
      WorkMeter unmetered(1, go_on_);
      sealed.fits[index] = fit_around(points, sealed.fits[index].form(), vertices, unmetered);
    }
  }

  /// Closes the gaps between the samples, and remembers where they were.
  void reseal(std::span<const std::uint32_t> triangles) {
    if (meter_.canceled()) return;
    std::vector<LineSet> lines_at_stake;
    for (const PartId id : solution_.ids()) {
      const bool is_hull = solution_.fit(id).kind == Kind::hull;
      lines_at_stake.push_back(is_hull ? LineSet{} : solution_.subproblem_of({id, id}).lines);
    }
    last_sealed_ = seal(mesh_, triangles, solution_.fits(), lines_at_stake);
    if (triangles.size() == all_triangles_.size()) last_sealed_.drop_idle_parts();
    refit_hulls(last_sealed_, evidence_.palette.hull_vertices);
    for (const Double3& witness : last_sealed_.witnesses) evidence_.samples.add(witness);
    solution_ = Solution(evidence_, last_sealed_.fits, meter_);
  }

  const UnitMesh& mesh_;
  FitBox bound_;
  const Goal& goal_;
  Symmetry symmetry_;  // Of a part around the whole mesh.
  double evidence_parts_;
  std::vector<std::uint32_t> all_triangles_, sketch_;
  const Progress go_on_ = [](double) { return true; };
  Random random_;
  WorkMeter meter_;
  Mover mover_;
  Evidence evidence_;
  std::vector<WeightedLine> shots_;
  Solution solution_;
  Sealed last_sealed_;
};

}  // namespace

double work_for(const Goal& goal) {
  return work_per_part * goal.effort * static_cast<double>(goal.max_parts);
}

std::optional<Sealed> search_parts(const UnitMesh& mesh, const FitBox& bound, const Goal& goal,
                                   const Progress& progress) {
  return Search(mesh, bound, goal, progress).run();
}

}  // namespace nestbox::detail::baking
