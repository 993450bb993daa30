// Seeded test inputs that are the same with every compiler and standard library.
#pragma once

#include <cmath>
#include <cstdint>
#include <nestbox/nestbox.hpp>

namespace support {

/// SplitMix64. Draw twice in one expression only between braces, which fix the order.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t bits() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
  }
  /// From `low` to `high`, both included.
  int integer(int low, int high) { return low + static_cast<int>(bits() % (high - low + 1)); }
  bool one_in(int count) { return integer(1, count) == 1; }
  float number(float low, float high) {
    return low + (high - low) * (static_cast<float>(bits() >> 40) * 0x1p-24F);
  }
  float sign() { return one_in(2) ? -1 : 1; }
  /// From 2^low to 2^high, each octave as likely as the next.
  float magnitude(int low, int high) {
    const int exponent = integer(low, high - 1);
    return std::ldexp(number(1, 2), exponent);
  }

  nestbox::Vec3 vector(float low, float high) {
    return {number(low, high), number(low, high), number(low, high)};
  }
  /// Whole coordinates, with which shapes touch exactly.
  nestbox::Vec3 lattice_vector(int low, int high) {
    const auto next = [&] { return static_cast<float>(integer(low, high)); };
    return {next(), next(), next()};
  }
  nestbox::Vec3 direction() {
    for (;;) {
      const nestbox::Vec3 v = vector(-1, 1);
      const float length = std::sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
      if (length > 0.1F && length <= 1) return v * (1 / length);
    }
  }
  /// So far out that a float could not tell positions a unit apart.
  nestbox::Point far_position() {
    const nestbox::Point coarse = vector(-1e9, 1e9);
    return coarse + vector(-1, 1);
  }

  /// Any rotation, and not of unit length.
  nestbox::Quat rotation() { return {number(-1, 1), number(-1, 1), number(-1, 1), number(-1, 1)}; }
  /// One of the 24 rotations that take axes to axes, written exactly.
  nestbox::Quat quarter_turns() {
    for (;;) {
      const nestbox::Vec3 v = lattice_vector(-1, 1);
      const auto w = static_cast<float>(integer(-1, 1));
      const float used = v.x * v.x + v.y * v.y + v.z * v.z + w * w;
      if (used != 0 && used != 3) return {v.x, v.y, v.z, w};
    }
  }
  /// From 1/2 to 2 along each axis, and mirrored in any of them.
  nestbox::Vec3 scale() {
    const auto next = [&] {
      const float size = magnitude(-1, 1);
      return size * sign();
    };
    return {next(), next(), next()};
  }

  /// Within `reach` of `around`, along each axis.
  nestbox::Transform rigid_pose(float reach = 2, const nestbox::Point& around = {}) {
    return {around + vector(-reach, reach), rotation()};
  }
  /// Rigid, evenly scaled, or stretched and mirrored; now and then by quarter turns.
  nestbox::Transform pose(float reach = 2, const nestbox::Point& around = {}) {
    nestbox::Transform result = rigid_pose(reach, around);
    if (one_in(6)) result.rotation = quarter_turns();
    if (!one_in(6)) result.scale = scale();
    if (one_in(6)) result.scale.y = result.scale.z = result.scale.x;
    return result;
  }
  /// Quarter turns, scales of 1 or 2 and whole steps, which take the lattice into itself.
  nestbox::Transform exact_pose(int reach = 2, const nestbox::Point& around = {}) {
    const nestbox::Vec3 size = lattice_vector(1, 2);
    return {around + lattice_vector(-reach, reach),
            quarter_turns(),
            {size.x * sign(), size.y * sign(), size.z * sign()}};
  }

  nestbox::Sphere sphere(float reach = 2, const nestbox::Point& around = {}) {
    return {around + vector(-reach, reach), number(0.05F, 1)};
  }
  nestbox::Capsule capsule(float reach = 2, const nestbox::Point& around = {}) {
    const nestbox::Point center = around + vector(-reach, reach);
    const nestbox::Vec3 half = vector(-1, 1);
    return {center - half, center + half, number(0.05F, 0.7F)};
  }
  nestbox::Box box(float reach = 2, const nestbox::Point& around = {}) {
    return {around + vector(-reach, reach), vector(0.05F, 1), rotation()};
  }

 private:
  std::uint64_t state_;
};

}  // namespace support
