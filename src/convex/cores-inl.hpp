// Eight convex cores of one kind, with what a separating-axis test asks of each.
#if defined(NESTBOX_CONVEX_CORES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTBOX_CONVEX_CORES_INL
#undef NESTBOX_CONVEX_CORES_INL
#else
#define NESTBOX_CONVEX_CORES_INL
#endif

#include "math/lanes-inl.hpp"
#include "math/tolerances.hpp"
HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {

/// A projection onto an axis.
struct Interval8 {
  Float8 low, high;
};

struct Aabb8 {
  Vec8 low, high;
};

struct CenteredAabb8 {
  Vec8 center, half_size;
};

/// The nearest point of the line along `span` through zero, as a share of `span`.
SIMD_INLINE Float8 share_of(const Vec8& offset, const Vec8& span) {
  return dot(offset, span) * (1 / max(dot(span, span), tiny));
}

SIMD_INLINE Vec8 nearest_on_span(const Vec8& offset, const Vec8& span) {
  return span * min(max(share_of(offset, span), -1), 1);
}

SIMD_INLINE Vec8 shorter(const Vec8& a, const Vec8& b) {
  return select(dot(a, a) < dot(b, b), a, b);
}

struct Point8 {
  static constexpr int edges = 0, normals = 0;
  Vec8 center;

  [[nodiscard]] SIMD_INLINE Vec8 middle() const { return center; }
  [[nodiscard]] SIMD_INLINE Vec8 nearest(const Vec8& /*point*/) const { return center; }
  [[nodiscard]] SIMD_INLINE Interval8 project(const Vec8& axis) const {
    const Float8 along = dot(center, axis);
    return {along, along};
  }
};

struct Segment8 {
  static constexpr int edges = 1, normals = 0;
  Vec8 center, span;

  [[nodiscard]] SIMD_INLINE Vec8 middle() const { return center; }
  [[nodiscard]] SIMD_INLINE Vec8 edge(int /*index*/) const { return span; }
  [[nodiscard]] SIMD_INLINE Vec8 nearest(const Vec8& point) const {
    return center + nearest_on_span(point - center, span);
  }
  [[nodiscard]] SIMD_INLINE Interval8 project(const Vec8& axis) const {
    const Float8 along = dot(center, axis), half = abs(dot(span, axis));
    return {along - half, along + half};
  }
};

/// Scale may have sheared it.
struct Box8 {
  static constexpr int edges = 3, normals = 3;
  Vec8 center, spans[3];

  [[nodiscard]] SIMD_INLINE Vec8 middle() const { return center; }
  [[nodiscard]] SIMD_INLINE Vec8 edge(int index) const { return spans[index]; }
  [[nodiscard]] SIMD_INLINE Vec8 normal(int index) const {
    return cross(spans[index], spans[index == 2 ? 0 : index + 1]);
  }
  /// Roughly, if it is sheared.
  [[nodiscard]] SIMD_INLINE Vec8 nearest(const Vec8& point) const {
    const Vec8 offset = point - center;
    return center + nearest_on_span(offset, spans[0]) + nearest_on_span(offset, spans[1]) +
           nearest_on_span(offset, spans[2]);
  }
  [[nodiscard]] SIMD_INLINE Interval8 project(const Vec8& axis) const {
    const Float8 along = dot(center, axis);
    const Float8 half =
        abs(dot(spans[0], axis)) + abs(dot(spans[1], axis)) + abs(dot(spans[2], axis));
    return {along - half, along + half};
  }
  [[nodiscard]] SIMD_INLINE CenteredAabb8 bounds() const {
    return {center, abs(spans[0]) + abs(spans[1]) + abs(spans[2])};
  }

  template <class Place, class Rotate>
  [[nodiscard]] SIMD_INLINE Box8 mapped(const Place& place, const Rotate& rotate) const {
    return {place(center), {rotate(spans[0]), rotate(spans[1]), rotate(spans[2])}};
  }
};

struct Triangle8 {
  static constexpr int edges = 3, normals = 1;
  Vec8 corners[3];

  [[nodiscard]] SIMD_INLINE Vec8 middle() const {
    return (corners[0] + corners[1] + corners[2]) * (1.0F / 3);
  }
  [[nodiscard]] SIMD_INLINE Vec8 edge(int index) const {
    return corners[index == 2 ? 0 : index + 1] - corners[index];
  }
  [[nodiscard]] SIMD_INLINE Vec8 normal(int /*index*/) const { return cross(edge(0), edge(1)); }
  /// On the edges. Where the face is nearer, its normal is the separating axis.
  [[nodiscard]] SIMD_INLINE Vec8 nearest(const Vec8& point) const {
    const auto to_edge = [&](int i) SIMD_LAMBDA {
      const Vec8 offset = point - corners[i];
      return edge(i) * min(max(share_of(offset, edge(i)), 0), 1) - offset;
    };
    return point + shorter(shorter(to_edge(0), to_edge(1)), to_edge(2));
  }
  [[nodiscard]] SIMD_INLINE Interval8 project(const Vec8& axis) const {
    const Float8 a = dot(corners[0], axis), b = dot(corners[1], axis), c = dot(corners[2], axis);
    return {min(a, b, c), max(a, b, c)};
  }
  [[nodiscard]] SIMD_INLINE Vec8 low() const {
    return min(min(corners[0], corners[1]), corners[2]);
  }
  [[nodiscard]] SIMD_INLINE Vec8 high() const {
    return max(max(corners[0], corners[1]), corners[2]);
  }
  [[nodiscard]] SIMD_INLINE CenteredAabb8 bounds() const {
    return {(high() + low()) * 0.5F, (high() - low()) * 0.5F};
  }

  template <class Place, class Rotate>
  [[nodiscard]] SIMD_INLINE Triangle8 mapped(const Place& place, const Rotate& /*rotate*/) const {
    return {{place(corners[0]), place(corners[1]), place(corners[2])}};
  }
};

/// One lane of eight parts, in all lanes.
template <class Core>
SIMD_INLINE Core spread(const Core& parts, int lane) {
  const auto pick = [&](const Vec8& v) {
    return Vec8{spread(v.x, lane), spread(v.y, lane), spread(v.z, lane)};
  };
  return parts.mapped(pick, pick);
}

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
