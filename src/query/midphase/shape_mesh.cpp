#include "query/midphase/shape_mesh.hpp"

#include "math/rotation.hpp"

#define HWY_TARGET_INCLUDE "query/midphase/shape_mesh.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each SIMD target.

#include "bvh/walk-inl.hpp"
#include "convex/triangle_overlap-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {
namespace {

/// The mesh's axes, with the origin at the shape's center, and lengths scaled to at most 1. A shape
/// that is farther out than that cannot touch, so there the rounding does not matter.
struct UnitFrame {
  const Instance& mesh;
  double unit;
  Vec8 stretch, center;

  SIMD_INLINE UnitFrame(const Instance& instance, const Double3& model_center, double size)
      : mesh(instance),
        unit(1 / (2 * (largest(scale()) * Access::data(mesh).reach + size) + tiny)),
        stretch(scale() * unit),
        center(clamped(times(model_center, scale()) * unit, {4, 4, 4})) {}

  /// Without its signs: a mirror changes no distance.
  [[nodiscard]] SIMD_INLINE Double3 scale() const { return abs(Double3(mesh.transform().scale)); }
  [[nodiscard]] SIMD_INLINE Double3 direction(const Double3& world) const {
    return times(transposed_times(Access::normal_map(mesh), world), scale());
  }

  /// Calls `test(boxes)` on the way down, and `overlap(triangles)` at the leaves.
  template <class Test, class Overlap>
  [[nodiscard]] SIMD_INLINE bool search(const Test& test, const Overlap& overlap,
                                        Decide decide) const {
    const Vec8 half_stretch = stretch * 0.5F;
    const auto test_node = [&](const Aabb8& node) SIMD_LAMBDA {
      return test(CenteredAabb8{times(node.high + node.low, half_stretch) - center,
                                times(node.high - node.low, half_stretch)});
    };
    const float no_limit = std::numeric_limits<float>::max();
    return walk(
        Access::data(mesh).triangles, no_limit, test_node, [&](const auto& leaf) SIMD_LAMBDA {
          const auto centered = [&](const Vec8& point) SIMD_LAMBDA { return point - center; };
          const TriangleOverlap found = overlap(leaf.cores(stretch).mapped(centered, centered));
          if (found.is_sure) return true;
          for (const int lane : found.unsure& leaf.lanes()) {
            if (decide(leaf.slot(lane))) return true;
          }
          return false;
        });
  }
};

SIMD_INLINE Float8 square_outside(const Vec8& gaps) {
  const Vec8 outside = max(gaps, Vec3{});
  return dot(outside, outside);
}

/// Three axes, and the coordinates along them.
struct Basis {
  Vec3 x, y, z;

  SIMD_INLINE Vec8 operator()(const Vec8& v) const {
    return {along(x, v), along(y, v), along(z, v)};
  }
  static SIMD_INLINE Float8 along(const Vec3& axis, const Vec8& v) {
    return fused(v.x, axis.x, fused(v.y, axis.y, v.z * axis.z));
  }
};

SIMD_FLATTEN bool search_sphere(const Sphere& sphere, const Instance& mesh, const Double3& center,
                                Decide decide) {
  const UnitFrame frame(mesh, center, sphere.radius);
  const PaddedRadius radius(sphere.radius * frame.unit);
  return frame.search(
      [&](const CenteredAabb8& boxes) SIMD_LAMBDA {
        const Float8 square = square_outside(abs(boxes.center) - boxes.half_size);
        return Passed{square <= radius.outer, square};
      },
      [&](const Triangle8& triangles)
          SIMD_LAMBDA { return overlap_round<false>(triangles, 0, radius); },
      decide);
}

SIMD_FLATTEN bool search_capsule(const Capsule& capsule, const Instance& mesh,
                                 const Double3& center, Decide decide) {
  const Double3 world_half = (Double3(capsule.b) - capsule.a) * 0.5;
  const double half_length = length(world_half);
  const UnitFrame frame(mesh, center, half_length + capsule.radius);
  const PaddedRadius radius(capsule.radius * frame.unit);
  const Double3 axis =
      half_length > 0 ? frame.direction(world_half) * (1 / half_length) : Double3{0, 0, 1};
  const Matrix axes = frame_around(axis);
  const Basis basis{to_vec3(axes[0]), to_vec3(axes[1]), to_vec3(axes[2])};
  const Vec3 size = to_vec3(abs(axis)), extent = to_vec3(abs(axis) * (half_length * frame.unit));
  const Float8 half = splat(half_length * frame.unit);
  // The radius, times the length of the axis's cross product with x, y and z.
  const Vec3 girth = Vec3{std::sqrt(size.y * size.y + size.z * size.z),
                          std::sqrt(size.z * size.z + size.x * size.x),
                          std::sqrt(size.x * size.x + size.y * size.y)} *
                     static_cast<float>(capsule.radius * frame.unit);
  return frame.search(
      [&](const CenteredAabb8& boxes) SIMD_LAMBDA {
        const Vec8 gaps = abs(boxes.center) - boxes.half_size, &box = boxes.half_size;
        const Vec8 reach{box.y * size.z + box.z * size.y, box.z * size.x + box.x * size.z,
                         box.x * size.y + box.y * size.x};
        const Float8 aside = largest(abs(cross(boxes.center, basis.z)) - reach - girth);
        return Passed{
            (square_outside(gaps - extent) <= radius.outer) & (aside <= splat(2 * culling_pad)),
            square_outside(gaps)};
      },
      [&](const Triangle8& triangles)
          SIMD_LAMBDA { return overlap_round<true>(triangles.mapped(basis, basis), half, radius); },
      decide);
}

SIMD_FLATTEN bool search_box(const Box& box, const Instance& mesh, const Double3& center,
                             Decide decide) {
  const UnitFrame frame(mesh, center, l1_norm(Double3(box.half_size)));
  const Matrix world = rotation_matrix(box.rotation);
  const Matrix axes{
      {frame.direction(world[0]), frame.direction(world[1]), frame.direction(world[2])}};
  const Basis basis{to_vec3(axes[0]), to_vec3(axes[1]), to_vec3(axes[2])};
  const Basis sizes{to_vec3(abs(axes[0])), to_vec3(abs(axes[1])), to_vec3(abs(axes[2]))};
  const Double3 half = Double3(box.half_size) * frame.unit;
  const Vec3 half_size = to_vec3(half), extent = to_vec3(aligned_half_size(scaled(axes, half)));
  return frame.search(
      [&](const CenteredAabb8& boxes) SIMD_LAMBDA {
        const Vec8 gaps = abs(boxes.center) - boxes.half_size;
        const Float8 gap = largest(
            max(gaps - extent, abs(basis(boxes.center)) - sizes(boxes.half_size) - half_size));
        return Passed{gap <= splat(culling_pad), square_outside(gaps)};
      },
      [&](const Triangle8& triangles)
          SIMD_LAMBDA { return overlap_box(triangles.mapped(basis, basis), half_size); },
      decide);
}

}  // namespace
}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nestbox::detail {

HWY_EXPORT(search_sphere);
HWY_EXPORT(search_capsule);
HWY_EXPORT(search_box);

bool meets_triangles(const Sphere& sphere, const Instance& mesh, const Double3& center,
                     Decide decide) {
  return HWY_DYNAMIC_DISPATCH(search_sphere)(sphere, mesh, center, decide);
}
bool meets_triangles(const Capsule& capsule, const Instance& mesh, const Double3& center,
                     Decide decide) {
  return HWY_DYNAMIC_DISPATCH(search_capsule)(capsule, mesh, center, decide);
}
bool meets_triangles(const Box& box, const Instance& mesh, const Double3& center, Decide decide) {
  return HWY_DYNAMIC_DISPATCH(search_box)(box, mesh, center, decide);
}

}  // namespace nestbox::detail
#endif
