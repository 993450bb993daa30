#include "query/midphase/sphere_mesh.hpp"

#include "query/pair.hpp"

#define HWY_TARGET_INCLUDE "query/midphase/sphere_mesh.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each SIMD target.

#include "bvh/walk-inl.hpp"
#include "convex/cores-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {
namespace {

/// Lengths are scaled to at most 1, and compared by their squares.
SIMD_FLATTEN bool search_sphere(const ModelData& model, const Double3& scale, const Double3& center,
                                double radius, Margin margin) {
  // A center that is farther out than 1 cannot touch.
  const double unit = 1 / (largest(abs(scale)) * model.reach + radius + tiny);
  const Vec8 stretch = abs(scale) * unit, middle = times(center, abs(scale)) * unit;
  const double outer = radius * unit + culling_pad,
               inner = std::max(0.0, radius * unit - culling_pad);
  const Float8 may_touch = splat(outer * outer), must_touch = splat(inner * inner);

  const auto test = [&](const Aabb8& node) {
    const Vec8 below = times(node.low, stretch) - middle,
               above = middle - times(node.high, stretch);
    const Vec8 gap = max(max(below, above), Vec3{});
    const Float8 square = dot(gap, gap);
    return Passed{square <= may_touch, square};
  };
  const float no_limit = 1e30F;
  return walk(model.triangles, no_limit, test, [&](const auto& leaf) {
    const auto centered = [&](const Vec8& point) { return point - middle; };
    const Triangle8 triangles = leaf.cores(stretch).mapped(centered, centered);
    const auto within_reach_along = [&](const Vec8& axis) {
      const auto [low, high] = triangles.project(axis);
      const Float8 gap = max(low, -high, 0);
      return lanes_of(gap * gap <= may_touch * dot(axis, axis) + std::numeric_limits<float>::min());
    };

    const Vec8 on_edge = triangles.nearest(Vec3{});
    if (lanes_of(dot(on_edge, on_edge) < must_touch)) return true;
    for (const int lane :
         within_reach_along(triangles.normal(0)) & within_reach_along(on_edge) & leaf.lanes()) {
      const auto [a, b, c] = model.triangles.triangle(leaf.slot(lane));
      const Corners seen{times(a - center, scale), times(b - center, scale),
                         times(c - center, scale)};
      const double size = length(times(model.half_size, scale));
      const double reach = radius + size + largest(abs(times(model.middle, scale)));
      const double limit =
          radius + (margin == Margin::touch ? pair_tolerance(radius, size, reach) : 0);
      if (length_squared(weighted(seen, nearest_weights({}, seen))) <= limit * limit) return true;
    }
    return false;
  });
}

}  // namespace
}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nestbox::detail {

HWY_EXPORT(search_sphere);

bool sphere_meets_triangle(const ModelData& model, const Double3& scale, const Double3& center,
                           double radius, Margin margin) {
  return HWY_DYNAMIC_DISPATCH(search_sphere)(model, scale, center, radius, margin);
}

}  // namespace nestbox::detail
#endif
