// Stochastic hill climbing on one or two parts, while all the others stay fixed.
#pragma once

#include <array>
#include <vector>

#include "bake/fitting.hpp"
#include "bake/objective.hpp"

namespace nestbox::detail::baking {

/// A part counts as holding the sample points within this distance, in unit space. Without it,
/// rounding would let a point of a flat face keep a second part beside the one that rests on it.
inline constexpr double reach_margin = 5e-5;
inline Fit reach_of(const Fit& fit) { return fit.grown(reach_margin); }

inline constexpr int lines_per_scout = 8;

/// The points that one or two parts must cover, and the lines that they should avoid.
struct Subproblem {
  PointSet points;                  // That no other part holds.
  std::vector<const Matrix*> axes;  // Of each point's triangle.
  LineSet lines;                    // That miss the mesh and every other part.
  LineSet scouts;                   // A few of those lines, to drop a bad try early.
  const BurdenScale* scale = nullptr;
  const Palette* palette = nullptr;
  Burden outside_burden;
};

/// If just one is empty, it is the second.
using FitPair = std::array<Fit, 2>;

/// A random walk downhill, among the pairs of parts that hold a subproblem's points.
class SubproblemSearch {
 public:
  /// `start` must hold the points.
  SubproblemSearch(Subproblem, const FitPair& start, Random&, WorkMeter&);

  const FitPair& best() const { return best_.fits; }
  /// How much less the best costs than the start.
  double gain() const { return start_cost_ - best_.cost; }

  /// Tries rotating the parts, changing their kinds and moving the border between them. A try with
  /// a hull counts as several.
  void improve(int tries);

  // Each of these forgets the best so far, and starts anew from the start's parts.

  /// With one part around both, or if there is only one, around it and its twin.
  void restart_merged();
  /// With one part of this kind, which it then keeps.
  void restart_as(Kind);
  /// With the best of some cuts through the first.
  void restart_split(int tries);
  /// With the first cut across its length, near the middle.
  void restart_halved();
  /// With a flat face apart from the rest. False, and with no change, if it finds no large one.
  bool restart_peeled();

 private:
  struct Judged {
    FitPair fits;
    double cost = unbounded, phantom_hits = 0, scout_hits = 0;
  };

  /// What is in `fit` and within `cut`.
  struct Region {
    Fit fit;
    HalfSpace cut{{}, 0};
  };

  void judge(const FitPair&);
  int try_with(const Region& leader, const Form& leader_form, const Form& follower_form);
  void try_alone(Kind, const Symmetry&);
  Fit around_rest(const Region&, const Form&);
  Region moved(const Fit&);
  FitBox with_moved_faces(FitBox box);
  Matrix rotated(const Matrix& axes, const Matrix& other_axes);
  Form with_some_kind(Form);
  std::size_t random_point() { return random_.below(subproblem_.points.size()); }
  const Matrix& random_triangle_axes() { return *subproblem_.axes[random_point()]; }

  Subproblem subproblem_;
  FitPair start_;
  Random& random_;
  WorkMeter& meter_;
  Judged best_;
  double start_cost_ = 0;
  bool keeps_kind_ = false;
};

}  // namespace nestbox::detail::baking
