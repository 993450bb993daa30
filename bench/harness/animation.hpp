// The workloads on models that move: a crowd with hit boxes, and a skinned mesh.
#pragma once

#include "harness/workloads.hpp"

namespace bench {

// A box or a capsule along its bone's y axis, from the joint on.
struct Limb {
  float half_length, radius;
};

// A player at one tick. Each side takes the bones in the form that is quicker for it.
struct Stance {
  static constexpr std::size_t bone_count = 30;

  Pose root;
  std::array<Pose, bone_count> bones;  // In model space.
  std::array<std::array<float, 16>, bone_count> matrices;
};

struct Tick {
  std::vector<Stance> players;
  std::vector<Ray> shots;
};

std::vector<Limb> limbs();
// Half a second of 64 players who run about an arena, and 1,000 shots at them each tick.
std::vector<Tick> arena_ticks();
// The same ticks out of order, with one shot each.
std::vector<Tick> rewound(const std::vector<Tick>&);
// The model, bent and twisted on a chain of bones. Each pose has one vertex to spare at its end.
std::vector<std::vector<Vec3>> skinned_poses(const Model&);

// Arena(const Tick&, bool is_round) has `void pose(const Tick&)` and `float cast(const Ray&)`.
template <class Arena>
void crowd(const std::string& peer) {
  if (!wanted("animation")) return;
  const std::vector<Tick> ticks = arena_ticks();
  for (const bool is_round : {false, true}) {
    Arena arena(ticks[0], is_round);
    auto play = [&](const Tick& tick) {
      arena.pose(tick);
      Tally tally;
      detail::fire(arena, tick.shots, tally);
      return static_cast<float>(tally.sum);
    };
    const char* const model = is_round ? "capsules" : "boxes";
    if (wanted("animation/crowd")) detail::measure("animation/crowd", peer, model, ticks, play);
    if (wanted("animation/rewind"))
      detail::measure("animation/rewind", peer, model, rewound(ticks), play);
  }
}

// Skin(const Model&, args...) has `void refit(std::span<const Vec3>)` and `float cast(const Ray&)`.
template <class Skin, class... Args>
void skinned(const std::string& peer, const Model& model, const Args&... args) {
  if (!wanted("animation/refit") && !wanted("animation/ray")) return;
  const std::vector<std::vector<Vec3>> poses = skinned_poses(model);
  Skin skin(model, args...);
  auto refit = [&](const std::vector<Vec3>& pose) {
    skin.refit({pose.data(), model.vertices.size()});
    return skin.cast(model.rays[&pose - poses.data()]);
  };
  detail::measure("animation/refit", peer, model.name, poses, refit);
  auto cast = [&](const Ray& ray) { return skin.cast(ray); };
  detail::measure("animation/ray", peer, model.name, model.rays, cast);
}

}  // namespace bench
