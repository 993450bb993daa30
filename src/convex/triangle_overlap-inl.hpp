// A sphere, a capsule or a box against eight triangles, in the shape's own frame. No coordinate is
// above 1, so `culling_pad` covers the rounding.
#if defined(NESTBOX_CONVEX_TRIANGLE_OVERLAP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTBOX_CONVEX_TRIANGLE_OVERLAP_INL
#undef NESTBOX_CONVEX_TRIANGLE_OVERLAP_INL
#else
#define NESTBOX_CONVEX_TRIANGLE_OVERLAP_INL
#endif

#include "convex/cores-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {

struct TriangleOverlap {
  bool is_sure = false;  // That some triangle overlaps the shape.
  LaneSet unsure{};      // Otherwise, those that may.
};

/// The squares of a radius, padded both ways.
struct PaddedRadius {
  Float8 outer, inner;

  SIMD_INLINE explicit PaddedRadius(double radius)
      : outer(splat((radius + culling_pad) * (radius + culling_pad))),
        inner(splat(std::max(radius - culling_pad, 0.0) * (radius - culling_pad))) {}
};

/// A capsule along z, or with no `half_length` a sphere. Any point of a triangle bounds the
/// distance from above, and any axis bounds it from below; this picks the ones that are tight.
template <bool HasLength>
SIMD_INLINE TriangleOverlap overlap_round(const Triangle8& triangles, Float8 half_length,
                                          const PaddedRadius& radius) {
  const auto on_core = [&](Float8 z) SIMD_LAMBDA {
    return HasLength ? min(max(z, -half_length), half_length) : Float8(0);
  };
  const auto from_core = [&](const Vec8& point) SIMD_LAMBDA {
    return HasLength ? Vec8{point.x, point.y, point.z - on_core(point.z)} : point;
  };
  const auto may_touch_along = [&](const Vec8& axis) SIMD_LAMBDA {
    const auto [low, high] = triangles.project(axis);
    const Float8 gap =
        max(HasLength ? max(low, -high) - abs(axis.z) * half_length : max(low, -high), 0);
    return lanes_of(gap * gap <=
                    radius.outer * dot(axis, axis) + std::numeric_limits<float>::min());
  };
  const Vec8 normal = triangles.normal(0);
  LaneSet lanes = may_touch_along(normal);
  if (!lanes) return {};

  // From the nearest points of the two lines, to the core, and back to the edge.
  const auto to_edge = [&](int i) SIMD_LAMBDA {
    const Vec8 &start = triangles.corners[i], edge = triangles.edge(i);
    Vec8 offset = start;
    if constexpr (HasLength) {
      const Float8 share =
          -(start.x * edge.x + start.y * edge.y) / max(edge.x * edge.x + edge.y * edge.y, tiny);
      offset.z = start.z - on_core(start.z + edge.z * min(max(share, 0), 1));
    }
    return from_core(start + edge * min(max(-share_of(offset, edge), 0), 1));
  };
  const Vec8 nearest = shorter(shorter(to_edge(0), to_edge(1)), to_edge(2));
  if (lanes_of(dot(nearest, nearest) < radius.inner)) return {true};
  lanes = lanes & may_touch_along(nearest);
  if (!lanes) return {};

  // The point of the face under the core's point that is nearest to its plane.
  const Vec8 &first = triangles.corners[0], second = triangles.corners[1] - first,
             third = triangles.corners[2] - first;
  const Vec8 offset{-first.x, -first.y,
                    on_core(dot(first, normal) * inverse_of(normal.z)) - first.z};
  const Vec8 across = cross(normal, offset) * (1 / max(dot(normal, normal), tiny));
  const Float8 u = min(max(dot(across, third), 0), 1), v = min(max(-dot(across, second), 0), 1 - u);
  const Vec8 to_face = from_core(first + second * u + third * v);
  return {bool{lanes_of(dot(to_face, to_face) < radius.inner)}, lanes};
}

/// The 13 axes of Akenine-Möller (2001).
SIMD_INLINE TriangleOverlap overlap_box(const Triangle8& triangles, const Vec8& half_size) {
  const Float8 pad = splat(culling_pad);
  const Float8 faces = largest(max(triangles.low(), Vec8(Vec3{}) - triangles.high()) - half_size);
  if (!lanes_of(faces <= pad)) return {};

  // The widest gap with the padding taken off, and with it added.
  Float8 least = faces - pad, most = faces + pad;
  const Vec8 normal = triangles.normal(0);
  const Float8 height = abs(dot(normal, triangles.corners[0])) - dot(abs(normal), half_size);
  const Float8 error = pad * l1_norm(triangles.edge(0)) * l1_norm(triangles.edge(1)) * 2 + tiny;
  least = max(least, height - error), most = max(most, height + error);
  if (!lanes_of(least <= 0)) return {};

  const auto test_edge = [&](int i) SIMD_LAMBDA {
    const Vec8 edge = triangles.edge(i), size = abs(edge);
    const Vec8 of_edge = cross(triangles.corners[i], edge),
               of_corner = cross(triangles.corners[(i + 2) % 3], edge);
    const Vec8 reach{half_size.y * size.z + half_size.z * size.y,
                     half_size.z * size.x + half_size.x * size.z,
                     half_size.x * size.y + half_size.y * size.x};
    const Vec8 gap = max(min(of_edge, of_corner), Vec8(Vec3{}) - max(of_edge, of_corner)) - reach;
    const Vec8 padding = Vec8{size.y + size.z, size.z + size.x, size.x + size.y} * pad;
    least = max(least, largest(gap - padding)), most = max(most, largest(gap + padding));
  };
  test_edge(0), test_edge(1), test_edge(2);
  return {bool{lanes_of(most <= 0)}, lanes_of(least <= std::numeric_limits<float>::min())};
}

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
