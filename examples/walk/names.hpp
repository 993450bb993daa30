// The few names of Nestbox that the game uses everywhere.
#pragma once

#include <nestbox/math.hpp>
#include <nestbox/nestbox.hpp>

namespace walk {

namespace math = nestbox::math;
using nestbox::Point;
using nestbox::Vec3;
using nestbox::World;

inline constexpr Vec3 up{0, 1, 0};

}  // namespace walk
