// The text over the game, and the crosshair.
#pragma once

#include "game.hpp"

namespace shooter {

class Hud {
 public:
  void show(const Game&, const graphics::Camera&);

 private:
  std::string latest_news_;
  double collision_seconds_ = 0;  // Smoothed, so that it can be read.
};

}  // namespace shooter
