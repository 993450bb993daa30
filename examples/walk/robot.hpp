// An animated target, whose hit boxes follow its bones.
#pragma once

#include <nestbox/scene.hpp>

#include "names.hpp"

namespace walk {

class Robot {
 public:
  /// Throws std::runtime_error if a file is missing or damaged.
  explicit Robot(World&);

  /// Marches in a circle, or else on the spot.
  void animate(World&, bool patrols, float seconds);
  /// It lies there for a while, and then gets up.
  void knock_down();

  /// The name of the bone that a hit's part is on.
  [[nodiscard]] const std::string& bone_of(std::uint32_t part) const {
    return hit_boxes.nodes[hit_boxes.node_of_part[part]].name;
  }

  nestbox::Scene scene;
  nestbox::SceneCollider hit_boxes;
  nestbox::BodyId body;

  // As it is now. Bones and vertices are in model space.
  nestbox::Transform pose;
  std::vector<nestbox::Matrix4> bones;
  std::vector<Vec3> vertices;

 private:
  enum Clip { march, fall };  // As they are numbered in the file.

  Clip clip_ = march;
  float time_ = 0, angle_ = 0;
};

}  // namespace walk
