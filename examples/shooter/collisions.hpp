// Everything that the game asks of Nestbox. Things are named by their index.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "things.hpp"

namespace shooter {

struct Strike {
  std::size_t thing;
  std::uint32_t part;  ///< The box or the triangle.
  Point point;
};

struct Ram {
  std::size_t thing;
  nestbox::Contact contact;  ///< Its normal pushes the player out.
};

struct Bumps {
  std::vector<Ram> rams;       ///< All that the player touches.
  std::vector<Point> scrapes;  ///< Where two other things have just met.
};

class Collisions {
 public:
  /// Starts over with a body for each living thing: its exact triangles, or else its boxes.
  void reset(std::span<const Thing>, bool exact);
  void remove(std::size_t thing);
  void follow(std::span<const Thing>);

  /// The point on a line of sight at which the guns should converge.
  [[nodiscard]] Point aim(const nestbox::Ray& sight) const;
  [[nodiscard]] std::optional<Strike> shoot(const Speck& bullet, float seconds) const;
  Bumps bumps();

 private:
  [[nodiscard]] std::size_t thing_of(nestbox::BodyId) const;
  [[nodiscard]] std::optional<nestbox::Contact> contact(nestbox::BodyId, nestbox::BodyId) const;

  nestbox::World world_;
  std::vector<nestbox::BodyId> bodies_;
};

}  // namespace shooter
