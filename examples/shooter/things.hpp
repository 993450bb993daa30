// What there is in the sky.
#pragma once

#include <nestbox/nestbox.hpp>

#include "graphics/camera.hpp"
#include "picture/palette.hpp"

namespace shooter {

namespace graphics = nestbox::graphics;
namespace math = nestbox::math;
using nestbox::Color;
using nestbox::Point;
using nestbox::Vec3;

/// A model with both of its colliders. Any number of things share one.
struct Design {
  nestbox::Mesh mesh;
  nestbox::Model boxes, triangles;
};

/// A loop around a center, rising and falling. Without `reach` it stays there, and only spins.
struct Flight {
  Point center{};
  Vec3 reach{};
  float pace = 0, phase = 0;  ///< Along the loop, in radians a second and radians.
  nestbox::Quat tilt{};
  Vec3 spin{};  ///< In its own axes, in radians a second.
  Vec3 scale{1, 1, 1};

  [[nodiscard]] nestbox::Transform pose_at(float time) const;
};

enum class Kind { player, wreck, ship, asteroid, planet };

struct Thing {
  Kind kind = Kind::ship;
  const Design* design = nullptr;  ///< A planet has none: it is a sphere of radius 1.
  Color color{};
  int armor = 1;  ///< The hits that it can still take. At 0 it is gone.
  Flight flight{};

  nestbox::Transform pose{};                  ///< At the start of the frame.
  nestbox::Motion motion{};                   ///< During the frame.
  std::uint32_t lit_part = nestbox::no_part;  ///< The box or triangle that was hit last.
  float lit_until = 0;

  [[nodiscard]] bool is_alive() const { return armor > 0; }
};

/// The player's index among the things.
inline constexpr std::size_t player_index = 0;

/// A bullet or a spark.
struct Speck {
  Point position;
  Vec3 velocity;
  float seconds_left;
};

}  // namespace shooter
