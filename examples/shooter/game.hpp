// The rules of one round. They know nothing of windows or drawing.
#pragma once

#include <string>
#include <vector>

#include "collisions.hpp"
#include "spawning.hpp"

namespace shooter {

struct Controls {
  Vec3 steering{};  ///< Pitch, yaw and roll, from -1 to 1.
  bool boosts = false, fires = false;
  nestbox::Ray sight{};
};

class Game {
 public:
  Game(const Designs&, unsigned seed);

  void step(const Controls&, float seconds);
  void toggle_exact();
  void toggle_swarm();

  // The rest of the program only reads these.
  std::vector<Thing> things;
  std::vector<Speck> bullets, sparks;
  std::vector<std::string> news;  ///< What has happened since it was last cleared.
  float time = 0;
  double collision_seconds = 0;  ///< Spent in Collisions during the last step.
  int wave = 0;                  ///< The player is parked until the first.
  int score = 0;
  bool is_exact = false, has_swarm = false;

  [[nodiscard]] const Thing& player() const { return things[player_index]; }
  [[nodiscard]] std::size_t count(Kind) const;

 private:
  void start_wave();
  void move_things(const Controls&, float seconds);
  void fire(const nestbox::Ray& sight);
  void fly_bullets(float seconds);
  void resolve_bumps();
  void damage(std::size_t thing, std::uint32_t part, int hits);
  void throw_sparks(const Point&, int count, float speed);
  [[nodiscard]] std::string name_of(std::size_t thing, std::uint32_t part) const;

  const Designs* designs_;
  Dice dice_;
  Collisions collisions_;
  Vec3 turn_rate_, velocity_;
  float reloaded_at_ = 0, shielded_until_ = 0;
};

}  // namespace shooter
