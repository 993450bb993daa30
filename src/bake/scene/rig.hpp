// The bones that may carry parts, and the scene as seen from each of them in any pose.
#pragma once

#include <set>

#include "bake/scene/frames.hpp"
#include "bake/scene/poser.hpp"

namespace nestbox::detail::baking {

/// Its parts are fitted in *bone space*: the node's frame, centered on the bone's skin and scaled
/// so that the whole model has a diagonal of about 1.
struct Bone {
  std::uint32_t node = 0;
  Double3 center;    // In the node's frame.
  double scale = 1;  // From bone space to the node's frame.
  /// A pose in which it has about its full size.
  std::size_t full_pose = 0;
  /// It is *collapsed* in a pose whose least scale is no more than this. Its parts then count for
  /// nothing, since a game may well switch them off.
  double collapsed_scale = 0;
  /// A pose in which it is collapsed though others are not, if there is one, and the bone that
  /// then covers what is left of its skin.
  std::optional<std::size_t> collapsed_pose;
  std::uint32_t stand_in = 0;
  bool is_uneven = false;

  Double3 in_node(const Double3& point) const { return center + point * scale; }
};

struct Pose {
  struct Frame {
    NodeFrame to_model, from_model;  // Of bone space. The second is not set if it is collapsed.
    bool is_collapsed = false;
  };

  std::vector<Vec3> vertices;
  std::vector<Frame> frames;
  bool is_all_collapsed = false;  // Of the bones that have skin.
};

/// Valid while the scene lives.
class Rig {
 public:
  /// The scene has been checked.
  static Result<Rig> from(const Scene&, std::span<const std::size_t> clips);

  const Scene& scene() const { return *scene_; }
  std::span<const Moment> moments() const { return moments_; }
  std::span<const Bone> bones() const { return bones_; }
  std::uint32_t bone_of_corner(std::size_t triangle, int corner) const {
    return bone_of_node_[node_of_corner(triangle, corner)];
  }

  Result<void> pose(std::size_t moment, Pose&) const;
  std::set<std::size_t> full_poses() const;

 private:
  explicit Rig(const Scene& scene) : scene_(&scene) {}

  std::uint32_t node_of_corner(std::size_t triangle, int corner) const;
  Result<void> add_key_moments();
  Result<void> measure_scales(std::vector<Bone>& of_node) const;
  Result<void> find_collapses(std::vector<Bone>& of_node) const;
  void choose_stand_ins(std::span<const Bone> of_node);
  Result<void> place_bone_spaces();

  const Scene* scene_;
  std::vector<Moment> moments_;
  std::vector<Bone> bones_;  // Those that have skin come first.
  std::size_t skinned_count_ = 0;
  std::vector<std::uint32_t> bone_of_node_;
};

}  // namespace nestbox::detail::baking
