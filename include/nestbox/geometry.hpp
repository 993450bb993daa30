// Vectors, positions, poses and motions.
#pragma once

#include <nestbox/export.h>

#include <array>
#include <cstddef>
#include <limits>

namespace nestbox {

inline constexpr float infinity = std::numeric_limits<float>::infinity();

/// A direction, a size, or a position in model space.
struct Vec3 {
  float x = 0, y = 0, z = 0;

  constexpr Vec3() = default;
  constexpr Vec3(float x_value, float y_value, float z_value)
      : x(x_value), y(y_value), z(z_value) {}

  friend constexpr bool operator==(const Vec3&, const Vec3&) = default;
};

/// A position in the world. It is in double because space is large.
struct Point {
  double x = 0, y = 0, z = 0;

  constexpr Point() = default;
  constexpr Point(double x_value, double y_value, double z_value)
      : x(x_value), y(y_value), z(z_value) {}
  constexpr Point(const Vec3& v) : x(v.x), y(v.y), z(v.z) {}

  friend constexpr bool operator==(const Point&, const Point&) = default;
};

constexpr Vec3 operator+(const Vec3& a, const Vec3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(const Vec3& a, const Vec3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator-(const Vec3& v) { return {-v.x, -v.y, -v.z}; }
constexpr Vec3 operator*(const Vec3& v, float s) { return {v.x * s, v.y * s, v.z * s}; }
constexpr Vec3 operator*(float s, const Vec3& v) { return v * s; }

constexpr Point operator+(const Point& p, const Vec3& v) {
  return {p.x + double{v.x}, p.y + double{v.y}, p.z + double{v.z}};
}
constexpr Point operator-(const Point& p, const Vec3& v) { return p + -v; }
constexpr Vec3 operator-(const Point& a, const Point& b) {
  return {static_cast<float>(a.x - b.x), static_cast<float>(a.y - b.y),
          static_cast<float>(a.z - b.z)};
}

/// A rotation. It may have any length but zero.
struct Quat {
  float x = 0, y = 0, z = 0, w = 1;

  friend constexpr bool operator==(const Quat&, const Quat&) = default;
};

/// Scale, then rotate, then move. A scale may differ per axis and be negative, but not zero.
struct Transform {
  Point position{};
  Quat rotation{};
  Vec3 scale{1, 1, 1};

  friend constexpr bool operator==(const Transform&, const Transform&) = default;
};

/// An affine map, column by column, with the translation at 12, 13 and 14.
using Matrix4 = std::array<float, 16>;

/// A steady movement over t in [0, 1].
struct Motion {
  Vec3 translation{};
  /// A world axis times radians, about the shape's position or center. Any number of turns.
  Vec3 rotation{};
};

/// The motion that leads from one pose to the other, turning the short way. Scale is ignored.
[[nodiscard]] NESTBOX_API Motion motion_between(const Transform& from, const Transform& to);

/// The pose at time `t` of a motion that starts at `start`.
[[nodiscard]] NESTBOX_API Transform advance(const Transform& start, const Motion&, float t);

/// `count` values laid out like a T, each `stride` bytes after the last: the positions in an array
/// of the caller's own structs. They need not be aligned.
template <class T>
struct Strided {
  const void* first;
  std::size_t count, stride;

  // All three are required, so that `{pointer, count}` always means a span.
  constexpr Strided(const void* first_value, std::size_t value_count, std::size_t bytes_apart)
      : first(first_value), count(value_count), stride(bytes_apart) {}
};

}  // namespace nestbox
