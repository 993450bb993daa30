// The space that each patch sweeps as seen from a bone, estimated from the most extreme poses.
#pragma once

#include <unordered_map>

#include "bake/packed.hpp"
#include "bake/scene/patches.hpp"
#include "bake/work_meter.hpp"

namespace nestbox::detail::baking {

/// Points for the search are kept within this of the origin of bone space, for fit_around.
inline constexpr double farthest_swept = 1.9;

/// The rest pose first, and then those in which the skin strays farthest from its bones.
Result<std::vector<Pose>> key_poses(const Rig&, std::span<const Patch>, const Progress&);

struct Sweep {
  /// Its extreme points, in bone space. Spare lanes repeat one. It may have none.
  std::vector<Vectors> packs;
  /// The diagonal of their bounds.
  double size = 0;
};

/// Works each sweep out when it is first asked for. Refers to the patches.
class Sweeps {
 public:
  Sweeps(std::span<const Patch> patches, std::vector<Pose> key_poses)
      : patches_(patches), poses_(std::move(key_poses)) {}

  const Pose& rest() const { return poses_.front(); }
  /// The reference stays valid.
  const Sweep& of(std::uint32_t patch, std::uint32_t bone, WorkMeter&);
  /// For each bone, a box around the sweeps of the patches whose home it is.
  std::vector<FitBox> ranges();

 private:
  PointSet path_of(const Patch&, std::uint32_t bone) const;

  std::span<const Patch> patches_;
  std::vector<Pose> poses_;
  std::unordered_map<std::uint64_t, Sweep> known_;
};

}  // namespace nestbox::detail::baking
