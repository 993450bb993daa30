// The benchmark's own small geometry, so that its inputs owe nothing to any library under test.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace bench {

struct Vec3 {
  float x, y, z;
};
struct Quat {
  float x, y, z, w;
};
struct Pose {
  Vec3 position;
  Quat rotation;
};
struct PosePair {
  Pose a, b;
};
struct Box {
  Vec3 center, half;
  Quat rotation;
};
struct Ray {
  Vec3 origin, direction;  // The direction has unit length.
  float length;
};
using Triangle = std::array<std::uint32_t, 3>;

inline Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec3 operator*(Vec3 a, float s) { return {a.x * s, a.y * s, a.z * s}; }
inline float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline float length(Vec3 v) { return std::sqrt(dot(v, v)); }
inline Vec3 unit(Vec3 v) { return v * (1 / length(v)); }
inline Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline Vec3 min(Vec3 a, Vec3 b) {
  return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}
inline Vec3 max(Vec3 a, Vec3 b) {
  return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}

inline Quat unit(Quat q) {
  const float s = 1 / std::sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
  return {q.x * s, q.y * s, q.z * s, q.w * s};
}
inline Quat operator*(Quat a, Quat b) {
  const Vec3 u{a.x, a.y, a.z}, v{b.x, b.y, b.z};
  const Vec3 axis = v * a.w + u * b.w + cross(u, v);
  return {axis.x, axis.y, axis.z, a.w * b.w - dot(u, v)};
}

// A rotation as the world directions of its three local axes.
struct Axes {
  Vec3 x, y, z;
  explicit Axes(Quat q)
      : x{1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y + q.z * q.w),
          2 * (q.x * q.z - q.y * q.w)},
        y{2 * (q.x * q.y - q.z * q.w), 1 - 2 * (q.x * q.x + q.z * q.z),
          2 * (q.y * q.z + q.x * q.w)},
        z{2 * (q.x * q.z + q.y * q.w), 2 * (q.y * q.z - q.x * q.w),
          1 - 2 * (q.x * q.x + q.y * q.y)} {}
  Vec3 to_world(Vec3 v) const { return x * v.x + y * v.y + z * v.z; }
  Vec3 to_local(Vec3 v) const { return {dot(x, v), dot(y, v), dot(z, v)}; }
};

}  // namespace bench
