// The search's inner step: one or two boxes for a small part of the mesh.
#pragma once

#include <array>
#include <vector>

#include "bake/objective.hpp"

namespace nestbox::detail::baking {

/// A point this close to a box, in unit space, counts as held. Rounding would otherwise let a
/// point of a flat face keep a second box beside the one that rests on it.
inline constexpr double holding_margin = 5e-5;

/// What is left to some boxes by all the others.
struct Region {
  PointSet points;                  // That no other box holds.
  std::vector<const Matrix*> axes;  // Of each point's triangle.
  LineSet lines;                    // That miss the mesh and every other box.
  const DistanceGrid* distances = nullptr;
  Burden outside_burden;
};

/// Either may be empty.
using BoxPair = std::array<Slabs, 2>;

/// A random walk downhill, among the pairs of boxes that hold a region's points.
class RegionSearch {
 public:
  /// `start` must hold the points.
  RegionSearch(Region, const BoxPair& start, Random&);

  const BoxPair& best() const { return best_; }
  /// How much less the best costs than the start.
  double gain() const { return start_cost_ - best_cost_; }
  /// The number of packs that were tested: a measure of time that is the same on every machine.
  double work() const { return work_; }

  /// Forgets the best so far, and takes one box on the axes of either.
  void merge();
  /// Forgets the best so far, and takes the best of some cuts through its first box.
  void split(int trials);
  /// Tries turning the boxes and moving the border between them.
  void improve(int trials);

 private:
  void try_pair(const BoxPair&);
  void try_with(const Slabs& leader, const Matrix& follower_axes);
  Slabs moved_faces(Slabs box);
  Matrix turned(const Matrix& axes, const Matrix& other_axes);
  const Matrix& random_triangle_axes();

  Region region_;
  Random& random_;
  BoxPair best_;
  double start_cost_, best_cost_ = unbounded, work_ = 0;
};

}  // namespace nestbox::detail::baking
