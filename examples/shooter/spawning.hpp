// Where things start, and how they fly. A seed decides it all.
#pragma once

#include <random>
#include <vector>

#include "designs.hpp"

namespace shooter {

/// Unlike the standard distributions, it rolls the same numbers with every compiler.
class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  float between(float low, float high);
  /// A point in the ball of this radius.
  Vec3 within(float radius);

 private:
  std::mt19937 engine_;
};

/// The player, a wreck to practice on, the planets and the asteroids.
std::vector<Thing> opening_scene(const Designs&, Dice&);

/// An enemy whose loop is centered within `spread` of `middle`.
Thing enemy_ship(const Designs&, Dice&, const Point& middle, float spread);

}  // namespace shooter
