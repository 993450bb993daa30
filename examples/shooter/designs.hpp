// The game's models.
#pragma once

#include <array>

#include "things.hpp"

namespace shooter {

/// The three ships, and then the rock.
using Designs = std::array<Design, 4>;
inline constexpr std::size_t dragonfly = 0, ship_designs = 3, rock = 3;

/// Throws std::runtime_error if a file is missing or damaged.
Designs load_designs();

/// A sphere of radius 1, with 8 * 4^splits triangles.
nestbox::Mesh globe(int splits);

/// Smooth bumps over a globe, from -1 to 1.
float terrain(const Vec3&);

}  // namespace shooter
