// Seeded inputs that are the same with every standard library, whose distributions differ.
#pragma once

#include <random>

#include "harness/geometry.hpp"

namespace bench {

// Each kind of input has its own stream, so changing one leaves the others as they were.
enum class Stream : unsigned {
  turn = 1,
  points,
  rays,
  near_pairs,
  far_pairs,
  boxes,
  cloud,
  swarm,
  bullets,
  near_misses,
  shapes,
  approaches,
  hulls,
  turning,
  tubes,
  terrain,
  level,
  players
};

class Random {
 public:
  explicit Random(Stream stream, unsigned part = 0)
      : engine_(static_cast<unsigned>(stream) + 256 * part) {}
  float in(float low, float high) { return low + (high - low) * ((engine_() >> 8) * 0x1p-24f); }
  Vec3 in_box(Vec3 h) { return {in(-h.x, h.x), in(-h.y, h.y), in(-h.z, h.z)}; }
  Vec3 in_cube(float half) { return in_box({half, half, half}); }
  Vec3 direction() {
    for (;;) {
      const Vec3 v = in_cube(1);
      if (dot(v, v) > 0.01f && dot(v, v) < 1) return unit(v);
    }
  }
  Quat rotation() {
    for (;;) {
      const Quat q{in(-1, 1), in(-1, 1), in(-1, 1), in(-1, 1)};
      const float square = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
      if (square > 0.01f && square < 1) return unit(q);
    }
  }
  // Any axis and any angle, which makes small turns likelier than rotation() does.
  Quat axis_and_angle() {
    const float half = in(0, 3.14159F);
    const Vec3 v = direction() * std::sin(half);
    return {v.x, v.y, v.z, std::cos(half)};
  }

 private:
  std::mt19937 engine_;
};

}  // namespace bench
