// The deciding test of ray_triangle.hpp, for as many rays as a register holds doubles. It takes the
// same steps in the same order, and so gives the same bits.
#if defined(NESTBOX_QUERY_RAY_RAY_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTBOX_QUERY_RAY_RAY_LANES_INL
#undef NESTBOX_QUERY_RAY_RAY_LANES_INL
#else
#define NESTBOX_QUERY_RAY_RAY_LANES_INL
#endif

#include "bvh/ray_stream-inl.hpp"
#include "convex/ray_triangle.hpp"
#include "math/matrix.hpp"
#include "model/model_data.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {

using Doubles = hn::Vec<DoubleTag>;
using NarrowTag = hn::Rebind<float, DoubleTag>;

SIMD_INLINE Doubles doubles_of(double value) { return hn::Set(DoubleTag(), value); }

struct Doubles3 {
  Doubles x, y, z;

  SIMD_INLINE Doubles3(Doubles x_lanes, Doubles y_lanes, Doubles z_lanes)
      : x(x_lanes), y(y_lanes), z(z_lanes) {}
  SIMD_INLINE Doubles3(const Double3& v)
      : x(doubles_of(v.x)), y(doubles_of(v.y)), z(doubles_of(v.z)) {}
};

// clang-format off
SIMD_OP Doubles3 operator+(const Doubles3& a, const Doubles3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
SIMD_OP Doubles3 operator-(const Doubles3& a, const Doubles3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
SIMD_OP Doubles3 operator*(const Doubles3& v, Doubles s)         { return {v.x * s, v.y * s, v.z * s}; }
SIMD_OP Doubles3 abs(const Doubles3& v)                          { return {hn::Abs(v.x), hn::Abs(v.y), hn::Abs(v.z)}; }
SIMD_OP Doubles largest(const Doubles3& v)                       { return hn::Max(hn::Max(v.x, v.y), v.z); }
SIMD_OP Doubles dot(const Doubles3& a, const Doubles3& b)        { return a.x * b.x + a.y * b.y + a.z * b.z; }
// clang-format on

SIMD_OP Doubles3 cross(const Doubles3& a, const Doubles3& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

SIMD_OP Doubles3 select(hn::Mask<DoubleTag> mask, const Doubles3& yes, const Doubles3& no) {
  return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y),
          hn::IfThenElse(mask, yes.z, no.z)};
}

SIMD_INLINE Doubles load(const PerRay<double>& all, std::size_t first) {
  return hn::Load(DoubleTag(), &all[first]);
}
SIMD_INLINE Doubles load(const PerRay<float>& all, std::size_t first) {
  return hn::PromoteTo(DoubleTag(), hn::Load(NarrowTag(), &all[first]));
}
SIMD_INLINE void store(Doubles v, PerRay<double>& all, std::size_t first) {
  hn::Store(v, DoubleTag(), &all[first]);
}
SIMD_INLINE void store(Doubles v, PerRay<float>& all, std::size_t first) {
  hn::Store(hn::DemoteTo(NarrowTag(), v), NarrowTag(), &all[first]);
}

/// A vector for each ray of a stream, as an array of each coordinate.
template <class T>
struct Columns {
  PerRay<T> x, y, z;

  [[nodiscard]] SIMD_INLINE Double3 operator[](std::size_t i) const { return {x[i], y[i], z[i]}; }
  template <class V>
  SIMD_INLINE void set(std::size_t i, const V& v) {
    x[i] = static_cast<T>(v.x), y[i] = static_cast<T>(v.y), z[i] = static_cast<T>(v.z);
  }
  [[nodiscard]] SIMD_INLINE Doubles3 lanes(std::size_t first) const {
    return {load(x, first), load(y, first), load(z, first)};
  }
  SIMD_INLINE void set_lanes(std::size_t first, const Doubles3& v) {
    store(v.x, x, first), store(v.y, y, first), store(v.z, z, first);
  }
  [[nodiscard]] SIMD_INLINE Vec8 eight(int first) const {
    return {x.eight(first), y.eight(first), z.eight(first)};
  }
};

/// Orders hits as a single ray does: the bits of t as a float, and below those the part.
using HitKey = std::int64_t;
using HitKeyTag = hn::Rebind<HitKey, DoubleTag>;
using HitKeys = hn::Vec<HitKeyTag>;

constexpr HitKey key_of(float t, std::uint32_t part) {
  return HitKey{std::bit_cast<std::int32_t>(t)} << 32 | part;
}
SIMD_INLINE HitKeys keys_of(hn::Vec<NarrowTag> t, HitKeys parts) {
  const auto bits = hn::BitCast(hn::Rebind<std::int32_t, DoubleTag>(), t);
  return hn::ShiftLeft<32>(hn::PromoteTo(HitKeyTag(), bits)) | parts;
}
constexpr float t_of(HitKey key) {
  return std::bit_cast<float>(static_cast<std::int32_t>(key >> 32));
}
constexpr std::uint32_t part_in(HitKey key) { return static_cast<std::uint32_t>(key); }

inline constexpr HitKey missed_key = std::numeric_limits<HitKey>::max();
/// For a ray in a triangle's plane, which is left to hit_edge_on. It comes before every hit.
inline constexpr HitKey edge_on_key = key_of(-1, 0);

struct TriangleHitLanes {
  HitKeys keys;
  Doubles3 t_u_v, normal;
};

/// A triangle is given as a, b - a and c - a.
SIMD_INLINE TriangleHitLanes hit_triangles(const Doubles3& origin, const Doubles3& direction,
                                           const Doubles3& a, const Doubles3& ab,
                                           const Doubles3& ac, HitKeys parts,
                                           const ModelData& model) {
  const Doubles zero = doubles_of(0), one = doubles_of(1);
  const Doubles error = doubles_of(double_error) * (largest(abs(origin)) + doubles_of(model.reach));
  const Doubles3 to_a = a - origin, normal = cross(ab, ac), moment = cross(to_a, direction);
  const Doubles approach = dot(normal, direction), speed = largest(abs(direction));
  const Doubles spread = error * speed * largest(abs(ab) + abs(ac));
  const auto crosses = spread < doubles_of(edge_on_share) * hn::Abs(approach);

  const Doubles inverse = one / hn::IfThenElse(crosses, approach, one);
  const Doubles slack = spread * hn::Abs(inverse), t = dot(normal, to_a) * inverse;
  const Doubles u = dot(moment, ac) * inverse, v = dot(moment, ab) * hn::Neg(inverse);
  auto is_within =
      hn::And(hn::Min(hn::Min(u, v), one - u - v) >= hn::Neg(slack), t * speed >= hn::Neg(error));
  if (model.one_sided) is_within = hn::And(is_within, approach < zero);
  const Doubles ahead = hn::IfThenElseZero(t > zero, t);

  const HitKeyTag tag;
  const HitKeys keys =
      hn::IfThenElse(hn::RebindMask(tag, is_within),
                     keys_of(hn::DemoteTo(NarrowTag(), ahead), parts), hn::Set(tag, missed_key));
  return {hn::IfThenElse(hn::RebindMask(tag, crosses), keys, hn::Set(tag, edge_on_key)),
          {ahead, u, v},
          normal * hn::Neg(inverse)};
}

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
