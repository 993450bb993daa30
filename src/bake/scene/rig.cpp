#include "bake/scene/rig.hpp"

#include <algorithm>

namespace nestbox::detail::baking {
namespace {

// As a share of a bone's full scale. Seen from a smaller bone, the rounding of the vertices alone
// would swell its parts.
constexpr double least_live_scale = 3e-4;

// A key that was meant for a whole 1/30 s may be stored up to this much later, in seconds.
constexpr float key_rounding = 2e-6F;
// Matrices that change by more than this share within that time have met a step key.
constexpr double least_jump = 1e-3;

bool is_collapsed(const Bone& bone, const Stretch& stretch) {
  return stretch.is_flat() || stretch.least() <= bone.collapsed_scale;
}

bool has_jumped(std::span<const Matrix4> before, std::span<const Matrix4> after) {
  for (std::size_t node = 0; node < before.size(); ++node) {
    const NodeFrame a = frame_of(before[node]), b = frame_of(after[node]);
    const auto differ = [](const Double3& u, const Double3& v, double size) {
      return length(u - v) > least_jump * size;
    };
    const double scale = largest(aligned_half_size(a.linear));
    if (differ(a.origin, b.origin, std::max(length(a.origin), scale))) return true;
    for (int axis = 0; axis < 3; ++axis) {
      if (differ(a.linear[axis], b.linear[axis], scale)) return true;
    }
  }
  return false;
}

}  // namespace

Result<Rig> Rig::from(const Scene& scene, std::span<const std::size_t> clips) {
  Rig rig(scene);
  Result<std::vector<Moment>> moments = moments_of(scene, clips);
  if (!moments) return moments.error();
  rig.moments_ = std::move(*moments);
  if (const auto done = rig.add_key_moments(); !done) return done.error();

  std::vector<bool> has_skin(scene.nodes.size());
  for (std::size_t triangle = 0; triangle < scene.mesh.triangles.size(); ++triangle) {
    for (int corner = 0; corner < 3; ++corner)
      has_skin[rig.node_of_corner(triangle, corner)] = true;
  }
  std::vector<Bone> of_node(scene.nodes.size());
  rig.bone_of_node_.assign(scene.nodes.size(), Scene::none);
  for (std::uint32_t node = 0; node < of_node.size(); ++node) {
    of_node[node].node = node;
    if (has_skin[node]) rig.bone_of_node_[node] = static_cast<std::uint32_t>(rig.skinned_count_++);
  }
  if (const auto done = rig.measure_scales(of_node); !done) return done.error();
  if (const auto done = rig.find_collapses(of_node); !done) return done.error();
  for (const Bone& bone : of_node) {
    if (has_skin[bone.node]) rig.bones_.push_back(bone);
  }
  rig.choose_stand_ins(of_node);
  if (const auto done = rig.place_bone_spaces(); !done) return done.error();
  return rig;
}

Result<void> Rig::pose(std::size_t moment, Pose& pose) const {
  std::vector<Matrix4> matrices(scene_->nodes.size());
  pose.vertices.resize(scene_->mesh.vertices.size());
  if (auto posed = pose_at(*scene_, moments_[moment], matrices, pose.vertices); !posed)
    return posed;
  pose.frames.clear();
  pose.is_all_collapsed = true;
  for (const Bone& bone : bones_) {
    const NodeFrame node = frame_of(matrices[bone.node]);
    Pose::Frame frame{node * NodeFrame{scaled({}, all_axes(bone.scale)), bone.center}};
    frame.is_collapsed = is_collapsed(bone, Stretch(node));
    if (!frame.is_collapsed) frame.from_model = inverse_of(frame.to_model);
    if (!frame.is_collapsed && pose.frames.size() < skinned_count_) pose.is_all_collapsed = false;
    pose.frames.push_back(frame);
  }
  return {};
}

std::set<std::size_t> Rig::full_poses() const {
  std::set<std::size_t> moments;
  for (const Bone& bone : bones_) moments.insert(bone.full_pose);
  return moments;
}

std::uint32_t Rig::node_of_corner(std::size_t triangle, int corner) const {
  if (scene_->bone_of_vertex.empty()) return scene_->node_of_triangle[triangle];
  return scene_->bone_of_vertex[scene_->mesh.triangles[triangle][corner]];
}

/// Adds the end of each clip, which a game holds, and the far side of a step that is so near to a
/// moment that players disagree on which side that is.
Result<void> Rig::add_key_moments() {
  std::vector<Matrix4> before(scene_->nodes.size()), after = before;
  std::vector<Moment> all;
  for (std::size_t index = 0; index < moments_.size(); ++index) {
    const Moment& moment = moments_[index];
    all.push_back(moment);
    if (!moment.clip) continue;
    const Moment later{moment.clip, std::nextafter(moment.time + key_rounding, infinity)};
    if (auto posed = pose_at(*scene_, moment, before, {}); !posed) return posed;
    if (auto posed = pose_at(*scene_, later, after, {}); !posed) return posed;
    if (has_jumped(before, after)) all.push_back(later);
    const float duration = scene_->clips[*moment.clip].duration;
    const bool is_last = index + 1 == moments_.size() || moments_[index + 1].clip != moment.clip;
    if (is_last && duration > later.time) all.push_back({moment.clip, duration});
  }
  moments_ = std::move(all);
  return {};
}

Result<void> Rig::measure_scales(std::vector<Bone>& of_node) const {
  std::vector<Matrix4> matrices(of_node.size());
  std::vector<double> full_scales(of_node.size());
  for (std::size_t moment = 0; moment < moments_.size(); ++moment) {
    if (auto posed = pose_at(*scene_, moments_[moment], matrices, {}); !posed) return posed;
    for (Bone& bone : of_node) {
      const Stretch stretch(frame_of(matrices[bone.node]));
      // The rest pose comes first, and only a much larger one takes its place.
      if (stretch.is_flat() || stretch.least() <= 2 * full_scales[bone.node]) continue;
      full_scales[bone.node] = stretch.least();
      bone.collapsed_scale = least_live_scale * stretch.least();
      bone.scale = 1 / stretch.most();
      bone.full_pose = moment;
      bone.is_uneven = stretch.is_uneven();
    }
  }
  return {};
}

Result<void> Rig::find_collapses(std::vector<Bone>& of_node) const {
  std::vector<Matrix4> matrices(of_node.size());
  std::vector<std::uint32_t> collapsed;
  for (std::size_t moment = 0; moment < moments_.size(); ++moment) {
    if (auto posed = pose_at(*scene_, moments_[moment], matrices, {}); !posed) return posed;
    collapsed.clear();
    bool has_live_skin = false;
    for (const Bone& bone : of_node) {
      if (is_collapsed(bone, Stretch(frame_of(matrices[bone.node])))) {
        collapsed.push_back(bone.node);
      } else if (bone_of_node_[bone.node] != Scene::none) {
        has_live_skin = true;
      }
    }
    if (!has_live_skin) continue;
    for (const std::uint32_t node : collapsed) {
      if (!of_node[node].collapsed_pose) of_node[node].collapsed_pose = moment;
    }
  }
  return {};
}

/// The nearest ancestor that never collapses, or else any such bone, or else the bone itself.
void Rig::choose_stand_ins(std::span<const Bone> of_node) {
  const auto steady = std::ranges::find_if(bones_, [](const Bone& b) { return !b.collapsed_pose; });
  const std::uint32_t fallback = steady == bones_.end() ? Scene::none : steady->node;
  for (std::uint32_t index = 0; index < skinned_count_; ++index) {
    std::uint32_t node = bones_[index].node;
    // The count of steps ends the walk where parents form a ring.
    for (std::size_t steps = 0; node < of_node.size() && of_node[node].collapsed_pose; ++steps) {
      node = steps < of_node.size() ? scene_->nodes[node].parent : Scene::none;
    }
    if (node >= of_node.size()) node = fallback == Scene::none ? bones_[index].node : fallback;
    if (bone_of_node_[node] == Scene::none) {
      bone_of_node_[node] = static_cast<std::uint32_t>(bones_.size());
      bones_.push_back(of_node[node]);
    }
    bones_[index].stand_in = bone_of_node_[node];
  }
}

Result<void> Rig::place_bone_spaces() {
  std::vector<FitBox> skins(bones_.size());
  double size = 0;
  Pose posed;
  for (const std::size_t moment : full_poses()) {
    if (auto done = pose(moment, posed); !done) return done;
    FitBox whole;
    for (std::size_t triangle = 0; triangle < scene_->mesh.triangles.size(); ++triangle) {
      for (int corner = 0; corner < 3; ++corner) {
        const Double3 vertex = posed.vertices[scene_->mesh.triangles[triangle][corner]];
        const std::uint32_t bone = bone_of_corner(triangle, corner);
        whole.include(vertex);
        if (bones_[bone].full_pose != moment || posed.frames[bone].is_collapsed) continue;
        skins[bone].include(bones_[bone].in_node(posed.frames[bone].from_model * vertex));
      }
    }
    size = std::max(size, length(whole.size()));
  }
  for (std::size_t bone = 0; bone < bones_.size(); ++bone) {
    if (!skins[bone].empty()) bones_[bone].center = skins[bone].center();
    if (size > 0) bones_[bone].scale *= size;
  }
  return {};
}

}  // namespace nestbox::detail::baking
