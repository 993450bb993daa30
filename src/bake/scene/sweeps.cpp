#include "bake/scene/sweeps.hpp"

#include <algorithm>
#include <numeric>

#include "bake/options.hpp"

namespace nestbox::detail::baking {
namespace {

// Key poses are as many as have this many points between them, within these limits.
constexpr std::size_t key_points = 16'000'000, fewest_key_poses = 24, most_key_poses = 160;
constexpr std::size_t probe_count = 800;

// In bone space. An extreme point that adds less than this to a sweep is left out.
constexpr double least_sweep_gain = 4e-4;
constexpr double work_of_a_swept_point = 2;

/// To the faces, corners and edges of a cube, in that order.
const std::vector<Double3>& sweep_directions() {
  static const std::vector<Double3> directions = [] {
    std::vector<Double3> all;
    for (const double norm : {1, 3, 2}) {
      for (int index = 0; index < 27; ++index) {
        const int x = index % 3, y = index / 3 % 3, z = index / 9;
        const Double3 direction(x - 1, y - 1, z - 1);
        if (l1_norm(direction) == norm) all.push_back(direction / length(direction));
      }
    }
    return all;
  }();
  return directions;
}

/// Follows a point of the skin from a bone, and notes the poses that take it farthest each way.
struct Probe {
  const Patch* patch;
  std::uint32_t bone;
  FitBox range;
  std::array<std::size_t, 6> extreme_poses{};

  void look(const Pose& pose, std::size_t moment) {
    const Pose::Frame& frame = pose.frames[bone];
    if (frame.is_collapsed || !patch->is_in(pose)) return;
    const Double3 point = frame.from_model * patch->points.front().in(pose);
    for (int axis = 0; axis < 3; ++axis) {
      if (point[axis] < range.low[axis]) extreme_poses[axis] = moment;
      if (point[axis] > range.high[axis]) extreme_poses[axis + 3] = moment;
    }
    range.include(point);
  }
};

/// Some patches, each seen from its home and from the nearest other bone, which may take it over.
std::vector<Probe> probes_of(std::span<const Patch> patches, const Pose& rest) {
  std::vector<std::pair<const Patch*, Double3>> spots;
  for (std::size_t index = 0; index < patches.size(); index += patches.size() / probe_count + 1) {
    spots.emplace_back(&patches[index], patches[index].points.front().in(rest));
  }
  std::vector<Probe> probes;
  for (const auto& [patch, place] : spots) {
    probes.push_back({patch, patch->home});
    std::pair nearest{unbounded, patch->home};
    for (const auto& [other, other_place] : spots) {
      if (other->home == patch->home) continue;
      nearest = std::min(nearest, {length_squared(other_place - place), other->home});
    }
    if (nearest.second != patch->home) probes.push_back({patch, nearest.second});
  }
  return probes;
}

Result<std::vector<double>> votes_for_poses(const Rig& rig, std::span<const Patch> patches,
                                            const Progress& progress) {
  Pose pose;
  if (const auto posed = rig.pose(0, pose); !posed) return posed.error();
  std::vector<Probe> probes = probes_of(patches, pose);
  std::vector<double> votes(rig.moments().size());
  for (std::size_t moment = 0; moment < votes.size(); ++moment) {
    if (!progress(static_cast<double>(moment) / static_cast<double>(votes.size()))) {
      return bake_canceled();
    }
    if (const auto posed = rig.pose(moment, pose); !posed) return posed.error();
    for (Probe& probe : probes) probe.look(pose, moment);
  }
  for (const Probe& probe : probes) {
    for (int side = 0; side < 6 && !probe.range.empty(); ++side) {
      votes[probe.extreme_poses[side]] += probe.range.size()[side % 3];
    }
  }
  return votes;
}

}  // namespace

Result<std::vector<Pose>> key_poses(const Rig& rig, std::span<const Patch> patches,
                                    const Progress& progress) {
  std::size_t points = 1;
  for (const Patch& patch : patches) points += patch.points.size();
  const std::size_t count = std::clamp(key_points / points, fewest_key_poses, most_key_poses);
  std::vector<std::size_t> order(rig.moments().size());
  std::iota(order.begin(), order.end(), 0);

  std::set<std::size_t> chosen = rig.full_poses();
  chosen.insert(0);
  for (const Bone& bone : rig.bones()) chosen.insert(bone.collapsed_pose.value_or(0));
  if (order.size() > count) {
    const Result<std::vector<double>> votes = votes_for_poses(rig, patches, progress);
    if (!votes) return votes.error();
    // Some are spread evenly, for what the probes miss: how bones that are far apart move.
    const std::size_t even = count / 6;
    for (std::size_t k = 0; k < even; ++k) chosen.insert(k * order.size() / even);
    std::ranges::stable_sort(order, std::greater{}, [&](std::size_t k) { return (*votes)[k]; });
  }
  for (std::size_t k = 0; k < order.size() && chosen.size() < count; ++k) chosen.insert(order[k]);

  std::vector<Pose> poses;
  for (const std::size_t moment : chosen) {
    if (const auto posed = rig.pose(moment, poses.emplace_back()); !posed) return posed.error();
  }
  return poses;
}

const Sweep& Sweeps::of(std::uint32_t patch, std::uint32_t bone, WorkMeter& meter) {
  const auto [entry, is_new] = known_.try_emplace(std::uint64_t{patch} << 32 | bone);
  Sweep& sweep = entry->second;
  if (!is_new) return sweep;
  const PointSet path = path_of(patches_[patch], bone);
  meter.spend(work_of_a_swept_point * static_cast<double>(path.size()));
  if (path.size() == 0) return sweep;

  PointSet extremes;
  FitBox bound;
  for (const Double3& direction : sweep_directions()) {
    if (extremes.size() > 0 &&
        support_along(path, direction) < support_along(extremes, direction) + least_sweep_gain) {
      continue;
    }
    const Vec3 point = farthest_along(path, direction);
    extremes.add(point);
    bound.include(point);
  }
  sweep = {{extremes.packs().begin(), extremes.packs().end()}, length(bound.size())};
  return sweep;
}

std::vector<FitBox> Sweeps::ranges() {
  WorkMeter meter = WorkMeter::unlimited();
  std::vector<FitBox> ranges(rest().frames.size());
  for (std::uint32_t patch = 0; patch < patches_.size(); ++patch) {
    const std::uint32_t home = patches_[patch].home;
    for (const Vectors& pack : of(patch, home, meter).packs) {
      for (int lane = 0; lane < width; ++lane) ranges[home].include(pack.get(lane));
    }
  }
  return ranges;
}

PointSet Sweeps::path_of(const Patch& patch, std::uint32_t bone) const {
  const Double3 limit = all_axes(farthest_swept);
  PointSet path;
  path.reserve(poses_.size() * patch.points.size());
  for (const Pose& pose : poses_) {
    if (pose.is_all_collapsed || !patch.is_in(pose)) continue;
    const Pose::Frame& frame = pose.frames[bone];
    if (frame.is_collapsed) {
      // No part on this bone can hold the patch, so let none be cheap that tries.
      for (const Double3& corner : corners_of({{}, -limit, limit})) path.add(to_vec3(corner));
      break;
    }
    for (const SkinPoint& point : patch.points) {
      path.add(to_vec3(clamped(frame.from_model * point.in(pose), limit)));
    }
  }
  return path;
}

}  // namespace nestbox::detail::baking
