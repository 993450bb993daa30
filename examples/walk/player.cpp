// The game owns speed, gravity and jumps. World::slide does the rest.
#include "player.hpp"

#include <algorithm>

namespace walk {

void Player::move(const World& world, const Controls& controls, float seconds) {
  constexpr float walking_speed = 5, jumping_speed = 7, gravity = 20, steepest_look = 1.5F;
  yaw += controls.turn;
  pitch = std::clamp(pitch + controls.tilt, -steepest_look, steepest_look);

  if (ground) rising = controls.jumps ? jumping_speed : 0;
  rising -= gravity * seconds;
  const Vec3 heading = math::rotate(math::rotation_about(up, yaw), controls.heading);
  const Vec3 velocity = math::normalize(heading) * walking_speed + up * rising;

  const nestbox::Slide slide = world.slide(capsule(), velocity * seconds, gait);
  feet = feet + slide.moved;
  ground = slide.ground;
  if (rising > 0 && slide.moved.y < rising * seconds / 2) rising = 0;  // A ceiling ends the jump.
}

}  // namespace walk
