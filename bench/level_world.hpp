// The level and its players as Nestbox's types.
#pragma once

#include "convert.hpp"
#include "harness/level.hpp"

namespace bench {

inline nestbox::World world_of(const Level& level, const std::vector<nestbox::Model>& kit) {
  nestbox::World world;
  world.add(*nestbox::Model::from_heights(level.heights, Level::side),
            {.scale = {Level::spacing, 1, Level::spacing}});
  for (const Level::Piece& piece : level.pieces) world.add(kit[piece.kind], to(piece.pose));
  return world;
}

inline nestbox::Capsule player_at(const nestbox::Point& feet) {
  return {feet + nestbox::Vec3{0, Player::radius, 0},
          feet + nestbox::Vec3{0, Player::height - Player::radius, 0}, Player::radius};
}

constexpr nestbox::SlideOptions player_options{.max_slope = Player::max_slope,
                                               .step_height = Player::step_height,
                                               .snap_distance = Player::snap_distance};

inline Vec3 from(const nestbox::Point& p) {
  return {static_cast<float>(p.x), static_cast<float>(p.y), static_cast<float>(p.z)};
}

}  // namespace bench
