#include "harness/animation.hpp"

namespace bench {
namespace {

constexpr int player_count = 64, tick_count = 32, shots_a_tick = 1000;
constexpr float tick_time = 1 / 60.0F, arena_half_side = 25, run_speed = 5, stride_rate = 9;

Quat turn_about(Vec3 axis, float angle) {
  const Vec3 v = axis * std::sin(angle / 2);
  return {v.x, v.y, v.z, std::cos(angle / 2)};
}

// It starts at the end of its parent, turned by `spread` about z, and swings about x.
struct Joint {
  int parent;
  float length, radius, spread, swing;
};

std::vector<Joint> skeleton() {
  std::vector<Joint> joints{
      {-1, 0.12F, 0.13F, 0, 0.05F}, {0, 0.14F, 0.13F, 0, 0.1F}, {1, 0.14F, 0.14F, 0, 0.1F},
      {2, 0.14F, 0.15F, 0, 0.1F},   {3, 0.08F, 0.05F, 0, 0.2F}, {4, 0.2F, 0.1F, 0, 0.2F},
  };
  const auto add_chain = [&](int parent, float side, std::initializer_list<Joint> chain) {
    for (const Joint& joint : chain) {
      joints.push_back(
          {parent, joint.length, joint.radius, joint.spread * side, joint.swing * side});
      parent = static_cast<int>(joints.size()) - 1;
    }
  };
  for (const float side : {-1.0F, 1.0F}) {
    add_chain(3, side,  // From the collarbone to the fingertips.
              {{0, 0.2F, 0.06F, 1.6F, 0.1F},
               {0, 0.3F, 0.05F, 1.2F, 0.8F},
               {0, 0.26F, 0.04F, 0.1F, 0.7F},
               {0, 0.09F, 0.04F, 0, 0.3F},
               {0, 0.04F, 0.03F, 0.3F, 0.2F},
               {0, 0.03F, 0.02F, 0.3F, 0.2F},
               {0, 0.03F, 0.02F, 0.3F, 0.2F}});
    add_chain(-1, side,  // From the hip to the toes.
              {{0, 0.12F, 0.08F, 2, 0.05F},
               {0, 0.44F, 0.08F, 1.1F, 0.7F},
               {0, 0.42F, 0.06F, 0, 0.6F},
               {0, 0.14F, 0.05F, -0.8F, 0.4F},
               {0, 0.06F, 0.04F, 0, 0.3F}});
  }
  return joints;
}

Stance stance_of(const std::vector<Joint>& joints, const Pose& root, float phase) {
  Stance stance{.root = root, .bones = {}, .matrices = {}};
  for (std::size_t i = 0; i < Stance::bone_count; ++i) {
    const Joint& joint = joints[i];
    Pose bone{{0, 1, 0}, {0, 0, 0, 1}};
    if (joint.parent >= 0) {
      bone = stance.bones[joint.parent];
      bone.position = bone.position + Axes(bone.rotation).y * joints[joint.parent].length;
    }
    bone.rotation = unit(bone.rotation * turn_about({0, 0, 1}, joint.spread) *
                         turn_about({1, 0, 0}, joint.swing * std::sin(phase)));
    const auto [x, y, z] = Axes(bone.rotation);
    const Vec3 at = bone.position;
    stance.bones[i] = bone;
    stance.matrices[i] = {x.x, x.y, x.z, 0, y.x,  y.y,  y.z,  0,
                          z.x, z.y, z.z, 0, at.x, at.y, at.z, 1};
  }
  return stance;
}

}  // namespace

std::vector<Limb> limbs() {
  std::vector<Limb> all;
  for (const Joint& joint : skeleton()) all.push_back({joint.length / 2, joint.radius});
  return all;
}

std::vector<Tick> arena_ticks() {
  const std::vector<Joint> joints = skeleton();
  Random random(Stream::swarm, 1);
  const auto on_the_floor = [&] { return random.in_box({arena_half_side, 0, arena_half_side}); };
  std::vector<Tick> ticks(tick_count);
  for (int player = 0; player < player_count; ++player) {
    const Vec3 start = on_the_floor();
    const Quat heading = turn_about({0, 1, 0}, random.in(0, 6.283F));
    const float phase = random.in(0, 6.283F);
    for (int i = 0; i < tick_count; ++i) {
      const float time = static_cast<float>(i) * tick_time;
      const Pose root{start + Axes(heading).z * (run_speed * time), heading};
      ticks[i].players.push_back(stance_of(joints, root, phase + stride_rate * time));
    }
  }
  for (Tick& tick : ticks) {
    for (int i = 0; i < shots_a_tick; ++i) {
      const Stance& target = tick.players[static_cast<std::size_t>(random.in(0, player_count))];
      const Vec3 eye = on_the_floor() + Vec3{0, 1.6F, 0};
      const Vec3 aim = target.root.position + Vec3{0, 0.9F, 0} + random.in_box({0.4F, 0.9F, 0.4F});
      tick.shots.push_back({eye, unit(aim - eye), 4 * arena_half_side});
    }
  }
  return ticks;
}

std::vector<Tick> rewound(const std::vector<Tick>& ticks) {
  std::vector<Tick> shuffled(ticks.size());
  for (std::size_t i = 0; i < ticks.size(); ++i) {
    const Tick& past = ticks[i * 13 % ticks.size()];
    shuffled[i] = {past.players, {past.shots[0]}};
  }
  return shuffled;
}

std::vector<std::vector<Vec3>> skinned_poses(const Model& model) {
  constexpr int bone_count = 6, pose_count = 16;
  constexpr float most_bend = 0.35F, step = 2.0F / (bone_count - 1);
  const Vec3 h = model.half;
  const Vec3 along = h.x >= std::max(h.y, h.z) ? Vec3{1, 0, 0}
                     : h.y >= h.z              ? Vec3{0, 1, 0}
                                               : Vec3{0, 0, 1};
  const auto joint_at_rest = [&](int bone) {
    return along * (static_cast<float>(bone) * step - 1);
  };
  std::vector<std::vector<Vec3>> poses(pose_count);
  for (int pose = 0; pose < pose_count; ++pose) {
    Random random(Stream::turn, 1);  // The same axes for each pose.
    std::array<Pose, bone_count> bones{Pose{joint_at_rest(0), {0, 0, 0, 1}}};
    for (int i = 1; i < bone_count; ++i) {
      const float angle = most_bend * std::sin(0.4F * static_cast<float>(pose + 3 * i));
      bones[i] = {bones[i - 1].position + Axes(bones[i - 1].rotation).to_world(along * step),
                  bones[i - 1].rotation * turn_about(random.direction(), angle)};
    }
    for (const Vec3 vertex : model.vertices) {
      const auto moved_by = [&](int i) {
        return bones[i].position + Axes(bones[i].rotation).to_world(vertex - joint_at_rest(i));
      };
      const float place = (dot(vertex, along) + 1) / step;
      const int first = std::clamp(static_cast<int>(place), 0, bone_count - 2);
      const float weight = place - static_cast<float>(first);
      poses[pose].push_back(moved_by(first) * (1 - weight) + moved_by(first + 1) * weight);
    }
    poses[pose].push_back({});
  }
  return poses;
}

}  // namespace bench
