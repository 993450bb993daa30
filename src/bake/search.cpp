#include "bake/search.hpp"

#include "bake/moves.hpp"
#include "bake/seal.hpp"

namespace nestbox::detail::baking {
namespace {

// For each box that is allowed. Evidence grows only within a range of counts: below it the search
// would be blind, and above it slow.
constexpr double work_per_box = 8e6;
constexpr double points_per_box = 450, lines_per_box = 3200, grid_nodes_per_box = 500;
constexpr std::size_t fewest_evidence_boxes = 8, most_evidence_boxes = 96;

constexpr std::size_t fewest_extra_boxes = 40, most_extra_boxes = 160;
constexpr int exchanges_per_seal = 3;
constexpr int finishing_rounds = 4;
constexpr double finishing_share = 0.2, finish_start = 1 - finishing_share;  // Of the budget.

class Search {
 public:
  Search(const UnitMesh& mesh, const FitBox& bound, std::size_t max_boxes, double effort,
         const Progress& progress)
      : mesh_(mesh),
        bound_(bound),
        max_boxes_(max_boxes),
        evidence_boxes_(
            static_cast<double>(std::clamp(max_boxes, fewest_evidence_boxes, most_evidence_boxes))),
        meter_(work_per_box * effort * static_cast<double>(max_boxes), progress),
        mover_(random_, meter_),
        evidence_{sample_mesh(mesh, bound, points_per_box * evidence_boxes_, random_),
                  {},
                  {DistanceGrid(mesh, bound, grid_nodes_per_box * evidence_boxes_), max_boxes}},
        solution_(evidence_, {&bound, 1}, meter_) {}

  std::optional<std::vector<FitBox>> run() {
    redraw_lines();
    if (meter_.canceled()) return std::nullopt;
    if (solution_.is_exact()) return std::vector{bound_};
    build();
    while (goes_on_until(finish_start)) {
      for (int count = 0; count < exchanges_per_seal && goes_on_until(finish_start); ++count) {
        exchange();
      }
      reseal();
    }
    if (meter_.canceled()) return std::nullopt;
    std::vector<FitBox> boxes = finish();
    if (meter_.canceled()) return std::nullopt;
    return boxes;
  }

 private:
  bool goes_on_until(double share) const {
    return meter_.share_spent() < share && !meter_.canceled() && !solution_.is_exact();
  }

  /// Merging many small boxes finds the mesh's features far better than splitting alone does.
  void build() {
    split_to(max_boxes_);
    reseal();
    redraw_lines();
    split_to(max_boxes_ + std::clamp(3 * max_boxes_, fewest_extra_boxes, most_extra_boxes));
    mover_.merge(solution_, max_boxes_);
    reseal();
  }

  /// Without polishing, which would undo the cuts that only pay together.
  void split_to(std::size_t count) {
    // A box around one point cannot be split, so the count may never be reached.
    constexpr int most_rounds = 30;
    for (int round = 0; round < most_rounds && solution_.size() < count; ++round) {
      if (solution_.is_exact() || meter_.canceled()) return;
      const std::size_t splits = std::min(count - solution_.size(), solution_.size() / 3 + 1);
      mover_.split(solution_, splits);
    }
  }

  /// Moves boxes from where they do least to where they are needed most.
  void exchange() {
    Solution trial = solution_;
    const std::size_t splits = max_boxes_ - trial.size() + max_boxes_ / 4 + 1;
    mover_.polish(trial, mover_.split(trial, splits), 2);
    mover_.merge(trial, max_boxes_);
    mover_.polish(trial, trial.ids(), 1);
    if (trial.cost() < solution_.cost()) solution_ = std::move(trial);
  }

  /// Polishes the sealed solution against fresh lines and ever more witnesses. Gives the best boxes
  /// that came out of a sealing.
  std::vector<FitBox> finish() {
    redraw_lines();
    std::vector<FitBox> best = solution_.boxes();
    double best_cost = solution_.cost();
    for (int round = 1; round <= finishing_rounds && !meter_.canceled(); ++round) {
      const double end = 1 - finishing_share * (finishing_rounds - round) / finishing_rounds;
      do {
        mover_.polish(solution_, solution_.ids(), 1);
      } while (solution_.size() > 1 && goes_on_until(end));
      reseal();
      if (solution_.cost() >= best_cost) continue;
      best = solution_.boxes();
      best_cost = solution_.cost();
    }
    return best;
  }

  void redraw_lines() {
    const std::vector<FitBox> boxes = solution_.boxes();
    evidence_.phantom_lines =
        draw_phantom_lines(mesh_, boxes, bound_, lines_per_box * evidence_boxes_, random_);
    solution_ = Solution(evidence_, boxes, meter_);
  }

  /// Closes the gaps between the samples, and remembers where they were.
  void reseal() {
    std::vector<LineSet> lines_at_stake;
    for (const BoxId id : solution_.ids()) {
      lines_at_stake.push_back(solution_.subproblem_of({id, id}).lines);
    }
    const Sealed sealed = seal(mesh_, solution_.boxes(), lines_at_stake);
    for (const Double3& witness : sealed.witnesses) evidence_.samples.add(witness);
    solution_ = Solution(evidence_, sealed.boxes, meter_);
  }

  const UnitMesh& mesh_;
  FitBox bound_;
  std::size_t max_boxes_;
  double evidence_boxes_;
  Random random_;
  WorkMeter meter_;
  Mover mover_;
  Evidence evidence_;
  Solution solution_;
};

}  // namespace

std::optional<std::vector<FitBox>> search_boxes(const UnitMesh& mesh, const FitBox& bound,
                                                std::size_t max_boxes, double effort,
                                                const Progress& progress) {
  return Search(mesh, bound, max_boxes, effort, progress).run();
}

}  // namespace nestbox::detail::baking
