#include "robot.hpp"

#include <algorithm>
#include <cmath>
#include <nestbox/io.hpp>

#include "../value_of.hpp"

namespace walk {

// The hit boxes come from `nestbox bake --animated`, in CMakeLists.txt.
Robot::Robot(World& world)
    : scene(value_of(nestbox::read_scene(ROBOT_MODEL))),
      hit_boxes(value_of(nestbox::read_scene_collider(ROBOT_HIT_BOXES))),
      bones(scene.nodes.size()),
      vertices(scene.mesh.vertices.size()) {
  std::vector<std::uint32_t> bone_of_part;
  for (const std::uint32_t node : hit_boxes.node_of_part)
    bone_of_part.push_back(hit_boxes.nodes[node].index);
  body = world.add(value_of(nestbox::AnimatedModel::from_parts(hit_boxes.parts, bone_of_part)));
  animate(world, false, 0);
}

void Robot::animate(World& world, bool patrols, float seconds) {
  constexpr float circle = 2.2F, speed = 1.3F, seconds_down = 4;
  time_ += seconds;
  if (clip_ == fall && time_ > seconds_down) clip_ = march;
  if (clip_ == march && patrols) angle_ += speed / circle * seconds;
  pose = {{circle - circle * std::cos(angle_), 0, 2.5F + circle * std::sin(angle_)},
          math::rotation_about(up, angle_)};
  world.move(body, pose);

  // An engine would give the bones that it skins the mesh with. Getting up is a fall played back.
  const float time = clip_ == march ? std::fmod(time_, scene.clips[march].duration)
                                    : std::min(time_, seconds_down - time_);
  scene.pose(clip_, time, bones, vertices);
  world.set_bones(body, bones);
}

void Robot::knock_down() {
  if (clip_ == fall) return;
  clip_ = fall;
  time_ = 0;
}

}  // namespace walk
