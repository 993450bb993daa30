// The shapes that are just numbers. All are solid, and any of their sizes may be zero.
#pragma once

#include <nestbox/geometry.hpp>

namespace nestbox {

struct Sphere {
  Point center{};
  float radius = 0;
};

/// All points within `radius` of the segment from `a` to `b`. Its center is halfway between them.
struct Capsule {
  Point a{}, b{};
  float radius = 0;
};

struct Box {
  Point center{};
  Vec3 half_size{};
  Quat rotation{};
};

/// The points origin + t * direction, for t in [0, max_t]. The direction may have any length.
struct Ray {
  Point origin{};
  Vec3 direction{};
  float max_t = infinity;
};

}  // namespace nestbox
