// Three-vectors in double.
#pragma once

#include <algorithm>
#include <cmath>
#include <nestbox/geometry.hpp>

#if defined(__SSE2__) || defined(_M_X64)
#define NESTBOX_SSE2 1
#include <emmintrin.h>
#else
#define NESTBOX_SSE2 0
#endif

namespace nestbox::detail {

// std::max and std::min. With a constant, compilers make a branch of those, which is mispredicted.
#if NESTBOX_SSE2
inline double at_least(double x, double low) {
  return _mm_cvtsd_f64(_mm_max_pd(_mm_set1_pd(low), _mm_set1_pd(x)));
}
inline double at_most(double x, double high) {
  return _mm_cvtsd_f64(_mm_min_pd(_mm_set1_pd(high), _mm_set1_pd(x)));
}
#else
inline double at_least(double x, double low) { return std::max(x, low); }
inline double at_most(double x, double high) { return std::min(x, high); }
#endif
inline double clamped(double x, double low, double high) { return at_most(at_least(x, low), high); }

/// The vector in which everything that decides an answer is computed.
struct Double3 {
  double x = 0, y = 0, z = 0;

  constexpr Double3() = default;
  constexpr Double3(double x_value, double y_value, double z_value)
      : x(x_value), y(y_value), z(z_value) {}
  constexpr Double3(const Vec3& v) : x(v.x), y(v.y), z(v.z) {}
  constexpr Double3(const Point& p) : x(p.x), y(p.y), z(p.z) {}

  constexpr double operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
  constexpr double& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }

  friend constexpr bool operator==(const Double3&, const Double3&) = default;
  friend constexpr Double3 operator-(const Double3& v) { return {-v.x, -v.y, -v.z}; }
  friend constexpr Double3 operator+(const Double3& a, const Double3& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
  }
  friend constexpr Double3 operator-(const Double3& a, const Double3& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
  }
  friend constexpr Double3 operator*(const Double3& v, double s) {
    return {v.x * s, v.y * s, v.z * s};
  }
  friend constexpr Double3 operator/(const Double3& v, double s) {
    return {v.x / s, v.y / s, v.z / s};
  }
  constexpr Double3& operator+=(const Double3& v) { return *this = *this + v; }
  constexpr Double3& operator-=(const Double3& v) { return *this = *this - v; }
};

constexpr Point to_point(const Double3& v) { return {v.x, v.y, v.z}; }
constexpr Vec3 to_vec3(const Double3& v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

constexpr double dot(const Double3& a, const Double3& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
constexpr Double3 cross(const Double3& a, const Double3& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
constexpr double length_squared(const Double3& v) { return dot(v, v); }
inline double length(const Double3& v) { return std::sqrt(dot(v, v)); }

/// `v` at unit length, or `fallback` if it has no direction.
inline Double3 unit_or(const Double3& v, const Double3& fallback) {
  const double size = length(v);
  return size > 0 ? v / size : fallback;
}

// Per component.
constexpr Double3 times(const Double3& a, const Double3& b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z};
}
inline Double3 abs(const Double3& v) { return {std::abs(v.x), std::abs(v.y), std::abs(v.z)}; }
constexpr Double3 min(const Double3& a, const Double3& b) {
  return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}
constexpr Double3 max(const Double3& a, const Double3& b) {
  return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}

inline Double3 clamped(const Double3& v, const Double3& limit) {
  return min(max(v, -limit), limit);
}
inline Double3 copy_sign(const Double3& v, const Double3& signs) {
  return {std::copysign(v.x, signs.x), std::copysign(v.y, signs.y), std::copysign(v.z, signs.z)};
}

inline double l1_norm(const Double3& v) { return std::abs(v.x) + std::abs(v.y) + std::abs(v.z); }
constexpr double smallest(const Double3& v) { return std::min(std::min(v.x, v.y), v.z); }
constexpr double largest(const Double3& v) { return std::max(std::max(v.x, v.y), v.z); }
constexpr int largest_axis(const Double3& v) {
  const int is_z = int{v.z > v.x} & int{v.z > v.y};
  return 2 * is_z + (int{v.y > v.x} & ~is_z);  // Without a branch, which would be a coin toss.
}

/// From a table, since picking a component by a number that varies would branch.
inline const Double3& unit_vector(int axis) {
  static constexpr Double3 units[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  return units[axis];
}

/// Zero times infinity or NaN is NaN, so this needs one comparison.
constexpr bool is_finite(const Double3& v) { return v.x * 0 + v.y * 0 + v.z * 0 == 0; }

/// Some unit vector at right angles to `v`; +y if `v` is zero.
inline Double3 perpendicular(const Double3& v) {
  const Double3 other = std::abs(v.x) > std::abs(v.z) ? Double3{0, 0, 1} : Double3{1, 0, 0};
  return unit_or(cross(other, v), {0, 1, 0});
}

}  // namespace nestbox::detail
