// Four floats in one register, for kernels so short that picking a SIMD target would show. It uses
// what every x86-64 has, and elsewhere plain loops, with the same bits.
#pragma once

#include <array>
#include <cmath>
#include <functional>

#include "math/vector.hpp"

namespace nestbox::detail {

#if NESTBOX_SSE2

struct Float4 {
  __m128 raw;

  Float4(__m128 value) : raw(value) {}
  Float4(float value) : raw(_mm_set1_ps(value)) {}
  Float4(float x, float y, float z, float w) : raw(_mm_setr_ps(x, y, z, w)) {}
  explicit Float4(const Double3& v)
      : raw(_mm_movelh_ps(_mm_cvtpd_ps(_mm_setr_pd(v.x, v.y)), _mm_cvtpd_ps(_mm_set_sd(v.z)))) {}

  template <int X, int Y, int Z, int W>
  [[nodiscard]] Float4 pick() const {
    return _mm_castsi128_ps(_mm_shuffle_epi32(_mm_castps_si128(raw), _MM_SHUFFLE(W, Z, Y, X)));
  }
  [[nodiscard]] float first() const { return _mm_cvtss_f32(raw); }

  friend Float4 operator+(Float4 a, Float4 b) { return _mm_add_ps(a.raw, b.raw); }
  friend Float4 operator-(Float4 a, Float4 b) { return _mm_sub_ps(a.raw, b.raw); }
  friend Float4 operator*(Float4 a, Float4 b) { return _mm_mul_ps(a.raw, b.raw); }
  friend Float4 operator/(Float4 a, Float4 b) { return _mm_div_ps(a.raw, b.raw); }
  friend Float4 max(Float4 a, Float4 b) { return _mm_max_ps(a.raw, b.raw); }
  friend Float4 min(Float4 a, Float4 b) { return _mm_min_ps(a.raw, b.raw); }
  friend Float4 abs(Float4 a) { return _mm_andnot_ps(_mm_set1_ps(-0.0F), a.raw); }
  /// `a`, negated where `b` is negative.
  friend Float4 flipped(Float4 a, Float4 b) {
    return _mm_xor_ps(a.raw, _mm_and_ps(_mm_set1_ps(-0.0F), b.raw));
  }
  /// A bit for each lane.
  friend unsigned operator<(Float4 a, Float4 b) {
    return _mm_movemask_ps(_mm_cmplt_ps(a.raw, b.raw));
  }
  friend unsigned operator<=(Float4 a, Float4 b) {
    return _mm_movemask_ps(_mm_cmple_ps(a.raw, b.raw));
  }
};

#else

struct Float4 {
  std::array<float, 4> raw;

  Float4(float value) : raw{value, value, value, value} {}
  Float4(float x, float y, float z, float w) : raw{x, y, z, w} {}
  explicit Float4(const Double3& v)
      : raw{static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z), 0} {}

  template <int X, int Y, int Z, int W>
  [[nodiscard]] Float4 pick() const {
    return {raw[X], raw[Y], raw[Z], raw[W]};
  }
  [[nodiscard]] float first() const { return raw[0]; }

  template <class F>
  [[nodiscard]] Float4 with(Float4 b, F f) const {
    return {f(raw[0], b.raw[0]), f(raw[1], b.raw[1]), f(raw[2], b.raw[2]), f(raw[3], b.raw[3])};
  }
  template <class F>
  [[nodiscard]] unsigned where(Float4 b, F f) const {
    unsigned bits = 0;
    for (int i = 0; i < 4; ++i) bits |= unsigned{f(raw[i], b.raw[i])} << i;
    return bits;
  }

  friend Float4 operator+(Float4 a, Float4 b) { return a.with(b, std::plus()); }
  friend Float4 operator-(Float4 a, Float4 b) { return a.with(b, std::minus()); }
  friend Float4 operator*(Float4 a, Float4 b) { return a.with(b, std::multiplies()); }
  friend Float4 operator/(Float4 a, Float4 b) { return a.with(b, std::divides()); }
  friend Float4 max(Float4 a, Float4 b) {
    return a.with(b, [](float x, float y) { return x > y ? x : y; });
  }
  friend Float4 min(Float4 a, Float4 b) {
    return a.with(b, [](float x, float y) { return x < y ? x : y; });
  }
  friend Float4 abs(Float4 a) { return flipped(a, a); }
  friend Float4 flipped(Float4 a, Float4 b) {
    return a.with(b, [](float x, float y) { return std::signbit(y) ? -x : x; });
  }
  friend unsigned operator<(Float4 a, Float4 b) { return a.where(b, std::less()); }
  friend unsigned operator<=(Float4 a, Float4 b) { return a.where(b, std::less_equal()); }
};

#endif

inline constexpr unsigned xyz_lanes = 7, all_lanes = 15;

// A caller has often just stored these one by one, and a wider load would have to wait for that.
inline Float4 to_float4(const Vec3& v) { return {v.x, v.y, v.z, v.z}; }
inline Float4 to_float4(const Quat& q) { return {q.x, q.y, q.z, q.w}; }

template <int Lane>
Float4 spread(Float4 v) {
  return v.pick<Lane, Lane, Lane, Lane>();
}
inline Float4 yzx(Float4 v) { return v.pick<1, 2, 0, 3>(); }
inline Float4 zxy(Float4 v) { return v.pick<2, 0, 1, 3>(); }
inline Float4 cross(Float4 a, Float4 b) { return yzx(a * yzx(b) - yzx(a) * b); }

// Of x, y and z, in each of those lanes.
inline Float4 sum3(Float4 v) { return v + yzx(v) + zxy(v); }
inline Float4 max3(Float4 v) { return max(max(v, yzx(v)), zxy(v)); }
inline Float4 min3(Float4 v) { return min(min(v, yzx(v)), zxy(v)); }

inline Float4 sum4(Float4 v) {
  const Float4 pairs = v + v.pick<1, 0, 3, 2>();
  return pairs + pairs.pick<2, 3, 0, 1>();
}

}  // namespace nestbox::detail
