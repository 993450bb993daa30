// Eight floats at a time, written like one. This is one register on AVX2, and two on SSE4 and NEON.
//
// Files named *-inl.hpp are compiled once for each SIMD target, hence their odd include guards.
#if defined(NESTBOX_MATH_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTBOX_MATH_LANES_INL
#undef NESTBOX_MATH_LANES_INL
#else
#define NESTBOX_MATH_LANES_INL
#endif

#include <hwy/highway.h>

#include <cstring>

#include "math/lanes.hpp"
#include "math/tolerances.hpp"
#include "math/vector.hpp"

// A query is fast only if all of it is inlined. But that takes minutes to compile under a
// sanitizer, or for the fallback target, which loops over its lanes and is hardly in use.
#undef SIMD_OP
#undef SIMD_INLINE
#undef SIMD_FLATTEN
#undef SIMD_LAMBDA
#if HWY_TARGET & (HWY_SCALAR | HWY_EMU128) || HWY_IS_DEBUG_BUILD
#define SIMD_OP HWY_NOINLINE inline
#define SIMD_INLINE inline
#define SIMD_FLATTEN
#elif defined(__OPTIMIZE_SIZE__)  // As for a web page, which must download it.
#define SIMD_OP HWY_INLINE
#define SIMD_INLINE inline
#define SIMD_FLATTEN
#else
#define SIMD_OP HWY_INLINE
#define SIMD_INLINE HWY_INLINE
#define SIMD_FLATTEN HWY_FLATTEN
#endif
#if HWY_TARGET & (HWY_SCALAR | HWY_EMU128) || HWY_IS_DEBUG_BUILD || HWY_COMPILER_MSVC || \
    defined(__OPTIMIZE_SIZE__)
#define SIMD_LAMBDA
#else
#define SIMD_LAMBDA __attribute__((always_inline))
#endif

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, width>;
inline constexpr int lanes_per_register = hn::MaxLanes(Tag());
inline constexpr int registers = width / lanes_per_register;

using DoubleTag = hn::CappedTag<double, 4>;  // For a Double4.
inline constexpr int doubles_per_register = hn::MaxLanes(DoubleTag());

// Runs the statement for each register i. The first two are spelled out, because GCC keeps an array
// in memory once it has seen a loop over it, which doubles the cost of a ray.
#undef NESTBOX_EACH_REGISTER
#define NESTBOX_EACH_REGISTER(...)                          \
  if (constexpr int i = 0; true) __VA_ARGS__;               \
  if (constexpr int i = 1 % registers; i != 0) __VA_ARGS__; \
  for (int i = 2; i < registers; ++i) __VA_ARGS__

struct Mask8 {
  hn::Mask<Tag> in[registers];
};

struct Float8 {
  hn::Vec<Tag> in[registers];

  Float8() = default;
  SIMD_INLINE Float8(float value) { NESTBOX_EACH_REGISTER(in[i] = hn::Set(Tag(), value)); }
  SIMD_INLINE Float8(const Floats& values) {
    NESTBOX_EACH_REGISTER(in[i] = hn::Load(Tag(), &values[i * lanes_per_register]));
  }
};

#define NESTBOX_LANES(Type, expression)               \
  Type result;                                        \
  NESTBOX_EACH_REGISTER(result.in[i] = (expression)); \
  return result

// clang-format off
SIMD_OP Float8 operator+(Float8 a, Float8 b) { NESTBOX_LANES(Float8, hn::Add(a.in[i], b.in[i])); }
SIMD_OP Float8 operator-(Float8 a, Float8 b) { NESTBOX_LANES(Float8, hn::Sub(a.in[i], b.in[i])); }
SIMD_OP Float8 operator*(Float8 a, Float8 b) { NESTBOX_LANES(Float8, hn::Mul(a.in[i], b.in[i])); }
SIMD_OP Float8 operator/(Float8 a, Float8 b) { NESTBOX_LANES(Float8, hn::Div(a.in[i], b.in[i])); }
SIMD_OP Float8 operator-(Float8 a)           { NESTBOX_LANES(Float8, hn::Neg(a.in[i])); }
SIMD_OP Float8 abs(Float8 a)                 { NESTBOX_LANES(Float8, hn::Abs(a.in[i])); }
SIMD_OP Float8 sqrt(Float8 a)                { NESTBOX_LANES(Float8, hn::Sqrt(a.in[i])); }
SIMD_OP Float8 copy_sign(Float8 a, Float8 b) { NESTBOX_LANES(Float8, hn::CopySign(a.in[i], b.in[i])); }
// Targets disagree on what these make of NaN, so keep it out.
SIMD_OP Float8 min(Float8 a, Float8 b)       { NESTBOX_LANES(Float8, hn::Min(a.in[i], b.in[i])); }
SIMD_OP Float8 max(Float8 a, Float8 b)       { NESTBOX_LANES(Float8, hn::Max(a.in[i], b.in[i])); }

SIMD_OP Mask8 operator<(Float8 a, Float8 b)  { NESTBOX_LANES(Mask8, hn::Lt(a.in[i], b.in[i])); }
SIMD_OP Mask8 operator<=(Float8 a, Float8 b) { NESTBOX_LANES(Mask8, hn::Le(a.in[i], b.in[i])); }
SIMD_OP Mask8 operator>(Float8 a, Float8 b)  { return b < a; }
SIMD_OP Mask8 operator>=(Float8 a, Float8 b) { return b <= a; }
SIMD_OP Mask8 operator&(Mask8 a, Mask8 b)    { NESTBOX_LANES(Mask8, hn::And(a.in[i], b.in[i])); }
SIMD_OP Mask8 operator|(Mask8 a, Mask8 b)    { NESTBOX_LANES(Mask8, hn::Or(a.in[i], b.in[i])); }
// clang-format on

SIMD_OP Float8 select(Mask8 mask, Float8 yes, Float8 no) {
  NESTBOX_LANES(Float8, hn::IfThenElse(mask.in[i], yes.in[i], no.in[i]));
}

/// a * b + c, rounded once on some targets and twice on others: for padded culling only.
SIMD_OP Float8 fused(Float8 a, Float8 b, Float8 c) {
  NESTBOX_LANES(Float8, hn::MulAdd(a.in[i], b.in[i], c.in[i]));
}

SIMD_OP Float8 fused_minus(Float8 a, Float8 b, Float8 c) {
  NESTBOX_LANES(Float8, hn::MulSub(a.in[i], b.in[i], c.in[i]));
}

#undef NESTBOX_LANES

SIMD_OP Float8 min(Float8 a, Float8 b, Float8 c) { return min(min(a, b), c); }
SIMD_OP Float8 max(Float8 a, Float8 b, Float8 c) { return max(max(a, b), c); }
SIMD_OP Float8 splat(double value) { return static_cast<float>(value); }

/// 1 / speed, kept finite so that no NaN arises from it.
SIMD_OP Float8 inverse_of(Float8 speed) {
  return 1 / copy_sign(max(abs(speed), least_speed), speed);
}

/// The greatest of the eight, in all lanes.
SIMD_OP Float8 greatest_lane(Float8 a) {
  auto greatest = a.in[0];
  NESTBOX_EACH_REGISTER(greatest = i == 0 ? greatest : hn::Max(greatest, a.in[i]));
  NESTBOX_EACH_REGISTER(a.in[i] = hn::MaxOfLanes(Tag(), greatest));
  return a;
}

/// The least of the eight, in all lanes.
SIMD_OP Float8 least_lane(Float8 a) {
  auto least = a.in[0];
  NESTBOX_EACH_REGISTER(least = i == 0 ? least : hn::Min(least, a.in[i]));
  NESTBOX_EACH_REGISTER(a.in[i] = hn::MinOfLanes(Tag(), least));
  return a;
}

/// One lane's value in all lanes.
SIMD_OP Float8 spread(const Float8& a, int lane) {
  float value = 0;
  std::memcpy(&value, reinterpret_cast<const char*>(&a) + lane * sizeof value, sizeof value);
  return value;
}

SIMD_OP Floats stored(Float8 a) {
  Floats values;
  NESTBOX_EACH_REGISTER(hn::Store(a.in[i], Tag(), &values[i * lanes_per_register]));
  return values;
}

/// x, y and z in the first three lanes, and zero in the others.
SIMD_OP Float8 side_by_side(const Double4& v) {
#if HWY_TARGET == HWY_AVX2
  Float8 result;
  result.in[0] =
      hn::ZeroExtendVector(Tag(), hn::DemoteTo(hn::Half<Tag>(), hn::Load(DoubleTag(), v.lanes())));
  return result;
#else
  const auto [x, y, z] = to_vec3(v);
  return Floats{{x, y, z}};
#endif
}

SIMD_INLINE unsigned bits_of(hn::Mask<Tag> mask) {
#if HWY_TARGET == HWY_AVX2
  return _mm256_movemask_ps(mask.raw);  // Highway's way, through a byte, adds a step to every walk.
#else
  std::uint8_t bytes[8];
  hn::StoreMaskBits(Tag(), mask, bytes);
  return bytes[0];
#endif
}

SIMD_OP LaneSet lanes_of(Mask8 mask) {
  unsigned bits = 0;
  NESTBOX_EACH_REGISTER(bits |= bits_of(mask.in[i]) << (i * lanes_per_register));
  return {bits};
}

/// Those whose sign bit is set, as it is in -0.
SIMD_OP LaneSet negative_lanes(Float8 a) {
  const hn::RebindToSigned<Tag> ints;
  Mask8 mask;
  NESTBOX_EACH_REGISTER(mask.in[i] =
                            hn::RebindMask(Tag(), hn::BitCast(ints, a.in[i]) < hn::Zero(ints)));
  return lanes_of(mask);
}

SIMD_OP Mask8 first_lanes(int count) {
  static constexpr Floats numbers{{0, 1, 2, 3, 4, 5, 6, 7}};
  return Float8(numbers) < static_cast<float>(count);
}

/// Eight vectors.
struct Vec8 {
  Float8 x, y, z;

  Vec8() = default;
  SIMD_INLINE Vec8(Float8 x_lanes, Float8 y_lanes, Float8 z_lanes)
      : x(x_lanes), y(y_lanes), z(z_lanes) {}
  SIMD_INLINE Vec8(const Vectors& v) : x(v[0]), y(v[1]), z(v[2]) {}
  SIMD_INLINE Vec8(const Vec3& v) : x(v.x), y(v.y), z(v.z) {}
  SIMD_INLINE Vec8(const Double3& v) : Vec8(to_vec3(v)) {}
};

// clang-format off
SIMD_OP Vec8 operator+(const Vec8& a, const Vec8& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
SIMD_OP Vec8 operator-(const Vec8& a, const Vec8& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
SIMD_OP Vec8 operator*(const Vec8& v, Float8 s)      { return {v.x * s, v.y * s, v.z * s}; }
SIMD_OP Vec8 times(const Vec8& a, const Vec8& b)     { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
SIMD_OP Vec8 abs(const Vec8& v)                      { return {abs(v.x), abs(v.y), abs(v.z)}; }
SIMD_OP Vec8 min(const Vec8& a, const Vec8& b)       { return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)}; }
SIMD_OP Vec8 max(const Vec8& a, const Vec8& b)       { return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)}; }
SIMD_OP Float8 largest(const Vec8& v)                { return max(v.x, v.y, v.z); }
SIMD_OP Float8 dot(const Vec8& a, const Vec8& b)     { return a.x * b.x + a.y * b.y + a.z * b.z; }
SIMD_OP Float8 length(const Vec8& v)                 { return sqrt(dot(v, v)); }
SIMD_OP Float8 l1_norm(const Vec8& v)                { return abs(v.x) + abs(v.y) + abs(v.z); }
// clang-format on

SIMD_OP Vec8 select(Mask8 mask, const Vec8& yes, const Vec8& no) {
  return {select(mask, yes.x, no.x), select(mask, yes.y, no.y), select(mask, yes.z, no.z)};
}

SIMD_OP Vec8 cross(const Vec8& a, const Vec8& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
