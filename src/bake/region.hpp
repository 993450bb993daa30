// The search's inner step: one or two boxes for a small part of the mesh.
#pragma once

#include <array>
#include <vector>

#include "bake/objective.hpp"
#include "bake/work_meter.hpp"

namespace nestbox::detail::baking {

/// The space whose sample points a box counts as holding. Without the margin, rounding would let
/// a point of a flat face keep a second box beside the one that rests on it.
inline Slabs reach_of(const Slabs& box) { return box.grown(5e-5); }

inline constexpr int lines_per_scout = 8;

/// What is left to one or two boxes by all the others.
struct Region {
  PointSet points;                  // That no other box holds.
  std::vector<const Matrix*> axes;  // Of each point's triangle.
  LineSet lines;                    // That miss the mesh and every other box.
  LineSet scouts;                   // A few of those lines, to drop a bad try early.
  const BurdenScale* scale = nullptr;
  Burden outside_burden;
};

/// If just one is empty, it is the second.
using BoxPair = std::array<Slabs, 2>;

/// A random walk downhill, among the pairs of boxes that hold a region's points.
class RegionSearch {
 public:
  /// `start` must hold the points.
  RegionSearch(Region, const BoxPair& start, Random&, WorkMeter&);

  const BoxPair& best() const { return best_.boxes; }
  /// How much less the best costs than the start.
  double gain() const { return start_cost_ - best_.cost; }

  /// Tries turning the boxes and moving the border between them.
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
  void try_with(const Slabs& leader, const Matrix& follower_axes);
  Slabs with_moved_faces(Slabs box);
  Matrix turned(const Matrix& axes, const Matrix& other_axes);
  const Matrix& random_triangle_axes();

  Region region_;
  BoxPair start_;
  Random& random_;
  WorkMeter& meter_;
  Judged best_;
  double start_cost_ = 0;
};

}  // namespace nestbox::detail::baking
