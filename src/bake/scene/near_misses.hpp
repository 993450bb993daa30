// Random lines that pass by the posed mesh, in poses from all over the clips. Those that
// cross a part are the phantom hits that the search counts.
#pragma once

#include "bake/packed.hpp"
#include "bake/random.hpp"
#include "bake/scene/rig.hpp"
#include "bake/work_meter.hpp"

namespace nestbox::detail::baking {

/// A part, or a region, in the space of a bone.
struct BoneFit {
  std::uint32_t bone = 0;
  Fit fit;
};

class NearMisses {
 public:
  /// Lines are numbered across all the poses. A list of them is in rising order.
  using Ids = std::vector<std::uint32_t>;

  /// `ranges` has, in each bone's space, a box around all that its skin sweeps. `part_count` tells
  /// how many lines are needed.
  static Result<NearMisses> from(const Rig&, std::span<const FitBox> ranges, std::size_t part_count,
                                 const Progress&);

  std::size_t size() const { return size_; }
  /// How many lines hit the mesh, at least 1.
  double hits() const { return std::max(hits_, 1.0); }
  /// How many lines would cross a convex part for each unit of its area.
  double density() const { return density_; }

  Ids crossing(const BoneFit&, WorkMeter&) const;
  /// Those that cross a box around both parts, with room for them to grow. The second may be empty.
  Ids near(const BoneFit&, const BoneFit&, WorkMeter&) const;
  LineSet in_bone_space(const Ids&, std::uint32_t bone, WorkMeter&) const;

 private:
  /// One pose, centered and with a diagonal of 1.
  struct Volley {
    LineSet lines;
    std::uint32_t first = 0;
    std::vector<Pose::Frame> frames;
  };

  Result<void> add_volley(const Rig&, const Pose&, std::span<const FitBox> ranges,
                          double line_count, Random&);
  static void collect(const Volley&, const Fit&, Ids&, WorkMeter&);

  std::vector<Volley> volleys_;
  std::size_t size_ = 0;
  double hits_ = 0, density_ = 0;
};

}  // namespace nestbox::detail::baking
