// How groups of eight lie in memory, whatever the SIMD target. lanes-inl.hpp computes with them.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "math/vector.hpp"

namespace nestbox::detail {

inline constexpr int width = 8;

struct alignas(32) Floats : std::array<float, width> {};

/// Eight vectors, as their x, y and z.
struct Vectors : std::array<Floats, 3> {
  [[nodiscard]] Vec3 get(int lane) const {
    return {(*this)[0][lane], (*this)[1][lane], (*this)[2][lane]};
  }
  void set(int lane, const Vec3& v) {
    (*this)[0][lane] = v.x;
    (*this)[1][lane] = v.y;
    (*this)[2][lane] = v.z;
  }
};

/// One vector, with a spare fourth number so that SIMD can take it whole.
struct alignas(32) Double4 : Double3 {
  double spare = 0;

  Double4() = default;
  Double4(const Double3& v) : Double3(v) {}

  [[nodiscard]] double* lanes() { return reinterpret_cast<double*>(this); }
  [[nodiscard]] const double* lanes() const { return reinterpret_cast<const double*>(this); }
};
static_assert(sizeof(Double4) == 32);

/// Each lane's own number, or `no_lane` where it is not in use.
struct alignas(32) LaneTags : std::array<std::uint32_t, width> {};
inline constexpr std::uint32_t no_lane = ~0U;

constexpr LaneTags tags_for(int count) {
  LaneTags tags{};
  for (int lane = 0; lane < width; ++lane) tags[lane] = lane < count ? lane : no_lane;
  return tags;
}

/// Some of the eight lanes. A range-for visits their numbers.
struct LaneSet {
  unsigned bits = 0;

  static constexpr LaneSet first(int count) { return {(1U << count) - 1}; }

  explicit operator bool() const { return bits != 0; }
  friend LaneSet operator&(LaneSet a, LaneSet b) { return {a.bits & b.bits}; }
  friend LaneSet operator-(LaneSet a, LaneSet b) { return {a.bits & ~b.bits}; }
  friend bool operator==(LaneSet, LaneSet) = default;

  [[nodiscard]] bool has(int lane) const { return (bits >> lane & 1) != 0; }

  [[nodiscard]] LaneSet begin() const { return *this; }
  [[nodiscard]] static LaneSet end() { return {}; }
  int operator*() const { return std::countr_zero(bits); }
  void operator++() { bits &= bits - 1; }
};

}  // namespace nestbox::detail
