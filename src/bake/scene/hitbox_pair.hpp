// Local search on one or two hit boxes, over their patches and the lines that no other one crosses.
#pragma once

#include <deque>

#include "bake/fitting.hpp"
#include "bake/scene/near_misses.hpp"
#include "bake/scene/sweeps.hpp"

namespace nestbox::detail::baking {

/// A part on a bone, and the patches that it must hold.
struct Hitbox : BoneFit {
  std::vector<std::uint32_t> patches;
};

/// All that the search works with. A cost is in phantom hits for each real hit.
struct Workshop {
  std::span<const Bone> bones;
  std::span<const Patch> patches;
  Sweeps& sweeps;
  const NearMisses& lines;
  WorkMeter& meter;
  Palette palette, uneven_palette;
  std::size_t max_parts;
  Random random{};

  const Palette& palette_for(std::uint32_t bone) const {
    return bones[bone].is_uneven ? uneven_palette : palette;
  }
  /// What a part costs besides the lines that cross it.
  double price_of(const Fit&) const;
  /// What it costs that a patch follows this bone.
  double price_of(std::uint32_t patch, std::uint32_t bone) const;
};

class HitboxPair {
 public:
  /// The second may be empty. The first may have patches and no fit yet, and then gets one.
  HitboxPair(Workshop&, const Hitbox& first, const Hitbox& second, NearMisses::Ids lines);

  double cost() const { return best_.cost; }
  /// Leaves out one that has no patches.
  std::vector<Hitbox> hitboxes() const;

  /// Keeps each of these random changes that lowers the cost.
  void improve(int tries);
  /// Makes two of one, whatever it costs, if any of these cuts divides its patches. The cuts are
  /// judged by their cost, plus `evenness` times the lines that cross the worse half.
  void split(int tries, double evenness);
  /// Makes one of two, whatever it costs.
  void merge();

 private:
  using Flags = std::vector<char>;  // One for each patch.

  /// The patches and the lines in the space of one bone.
  struct View {
    std::uint32_t bone;
    PointSet points;
    std::vector<std::size_t> first_packs;  // For each patch, and one more.
    std::vector<double> sweep_sizes;
    LineSet lines;
  };

  struct Side : BoneFit {
    Flags held;
    Subset crossed{0};
  };

  struct Trial {
    std::array<Side, 2> sides;
    double cost = unbounded;
  };

  const View& view_of(std::uint32_t bone);
  PointSet points_of(std::uint32_t bone, const Flags&);
  Flags held_by(std::uint32_t bone, const Fit&);
  Matrix axes_seen_from(std::uint32_t bone, const Side&) const;
  std::uint32_t main_home(const Flags&) const;

  Side side_of_fit(std::uint32_t bone, Fit, const Flags& needed);
  Side fitted(std::uint32_t bone, const Form&, const Flags& needed);
  /// Also turns the part to about its least area.
  Side settled(std::uint32_t bone, Form, const Flags& needed);
  Trial trial_of(Side first, Side second) const;
  /// Which side the patch is best left to.
  std::size_t keeper_of(std::size_t patch, const std::array<Side, 2>&) const;

  Flags left_to(const Side&, const Side& other, bool keeps_own_skin) const;
  Flags kept_after_cut(const Side&, const Double3& direction, double share);
  Flags kept_after_trade(const Side&, const Side& other);
  Side reshaped(const Side&, const Flags& needed);
  Form nudged(const Side&);

  Workshop& shop_;
  std::vector<std::uint32_t> patches_;
  NearMisses::Ids lines_;
  std::deque<View> views_;
  Trial best_;
};

}  // namespace nestbox::detail::baking
