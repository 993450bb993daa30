// A yard among hills, in meters. Its door and its lift move.
#pragma once

#include <string>
#include <vector>

#include "names.hpp"

namespace walk {

enum class Material { earth, stone, wood, glass, steel, leaves };

struct Piece {
  std::string name;
  Material material;
  nestbox::Model model;
  nestbox::Transform pose{};
  nestbox::BodyId body{};
};

class Level {
 public:
  explicit Level(World&);

  /// Tells the world where the door and the lift are going, so that they carry and shove the
  /// player.
  void start_moving(World&, const Point& player, float seconds);
  /// Puts them there, once the player has moved.
  void finish_moving(World&) const;

  /// Null for a body that is not of the level.
  [[nodiscard]] const Piece* piece_of(nestbox::BodyId) const;

  std::vector<Piece> pieces;

 private:
  std::size_t door_ = 0, lift_ = 0;  // Places in `pieces`.
  float door_angle_ = 0, time_ = 0;
};

}  // namespace walk
