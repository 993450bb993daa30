// The rules. They know nothing of windows or drawing.
#pragma once

#include "player.hpp"
#include "robot.hpp"
#include "shot.hpp"

namespace walk {

class Game {
 public:
  void step(const Controls&, float seconds);

  // The rest of the program only reads these.
  World world;
  Level level{world};
  Robot robot{world};
  Player player;
  Shot last_shot;
  std::vector<std::string> news{"Ready"};  ///< What has happened since it was last cleared.
  int head_shots = 0;
  bool has_begun = false;  ///< The robot stays put until the player walks or fires.

 private:
  void fire();
  void tell_of_ground();
  [[nodiscard]] std::string name_of(nestbox::BodyId) const;

  nestbox::BodyId last_ground_;
};

}  // namespace walk
