// A character on foot.
#pragma once

#include "names.hpp"

namespace walk {

struct Controls {
  Vec3 heading{};            ///< To the player's right along x, and ahead along -z.
  float turn = 0, tilt = 0;  ///< To the left and upward, in radians.
  bool jumps = false, fires = false;
};

struct Player {
  static constexpr float radius = 0.35F, height = 1.8F, eye_height = 1.65F;
  static constexpr nestbox::SlideOptions gait{
      .max_slope = 0.8F, .step_height = 0.35F, .snap_distance = 0.35F};

  void move(const World&, const Controls&, float seconds);

  [[nodiscard]] nestbox::Capsule capsule() const {
    return {feet + up * radius, feet + up * (height - radius), radius};
  }
  [[nodiscard]] Point eye() const { return feet + up * eye_height; }
  /// It turns -z to where the player looks.
  [[nodiscard]] nestbox::Quat view() const {
    return math::compose(math::rotation_about(up, yaw), math::rotation_about({1, 0, 0}, pitch));
  }

  Point feet{0, 0, 12};
  float yaw = 0, pitch = 0;
  float rising = 0;  ///< In meters a second.
  std::optional<nestbox::BodyHit> ground{};
};

}  // namespace walk
