// Stochastic hill climbing on one or two boxes, while all the others stay fixed.
#pragma once

#include <array>
#include <vector>

#include "bake/objective.hpp"
#include "bake/work_meter.hpp"

namespace nestbox::detail::baking {

/// The space whose sample points a box counts as holding. Without the margin, rounding would let
/// a point of a flat face keep a second box beside the one that rests on it.
inline FitBox reach_of(const FitBox& box) {
  constexpr double margin = 5e-5;  // In unit space.
  return box.grown(margin);
}

inline constexpr int lines_per_scout = 8;

/// The points that one or two boxes must cover, and the lines that they should avoid.
struct Subproblem {
  PointSet points;                  // That no other box holds.
  std::vector<const Matrix*> axes;  // Of each point's triangle.
  LineSet lines;                    // That miss the mesh and every other box.
  LineSet scouts;                   // A few of those lines, to drop a bad try early.
  const BurdenScale* scale = nullptr;
  Burden outside_burden;
};

/// If just one is empty, it is the second.
using BoxPair = std::array<FitBox, 2>;

/// A random walk downhill, among the pairs of boxes that hold a subproblem's points.
class SubproblemSearch {
 public:
  /// `start` must hold the points.
  SubproblemSearch(Subproblem, const BoxPair& start, Random&, WorkMeter&);

  const BoxPair& best() const { return best_.boxes; }
  /// How much less the best costs than the start.
  double gain() const { return start_cost_ - best_.cost; }

  /// Tries rotating the boxes and moving the border between them.
  void improve(int tries);

  // Each of these forgets the best so far, and starts anew from the start's boxes.

  /// With one box around both.
  void restart_merged();
  /// With the best of some cuts through the first.
  void restart_split(int tries);
  /// With the first cut across its length, near the middle.
  void restart_halved();

 private:
  struct Judged {
    BoxPair boxes;
    double cost = unbounded, phantom_hits = 0, scout_hits = 0;
  };

  void judge(const BoxPair&);
  void try_with(const FitBox& leader, const Matrix& follower_axes);
  FitBox with_moved_faces(FitBox box);
  Matrix rotated(const Matrix& axes, const Matrix& other_axes);
  const Matrix& random_triangle_axes();

  Subproblem subproblem_;
  BoxPair start_;
  Random& random_;
  WorkMeter& meter_;
  Judged best_;
  double start_cost_ = 0;
};

}  // namespace nestbox::detail::baking
