#include "model/winding.hpp"

#include "convex/ray_triangle.hpp"

#define HWY_TARGET_INCLUDE "model/winding.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each SIMD target.

#include "bvh/ray_walk-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {
namespace {

/// +1 or -1 if the ray from the origin along +x passes through the triangle, by the way it faces.
int crossing(const Corners& triangle) {
  const int turns = turns_about_x(triangle);
  double ahead = 0;
  for (int i = 0; i < 3; ++i) {
    const Double3 &a = triangle[i], &b = triangle[(i + 1) % 3];
    ahead += (a.y * b.z - a.z * b.y) * triangle[(i + 2) % 3].x;
  }
  return ahead * turns > 0 ? turns : 0;
}

SIMD_FLATTEN float count_crossings(const ModelData& model, std::span<const std::int8_t> weights,
                                   const Double3& point) {
  // A step aside, by less than counts as touching, takes the ray out of any face's plane.
  const Double3 origin = point + Double3{0, 0.3183098861, 0.1414213562} * model.tolerance();
  int count = 0;
  walk_along</*may_be_field=*/false>(model.triangles, {{origin, {1, 0, 0}}, model.reach}, infinity,
                                     [&](TriangleView part) {
                                       const auto [a, b, c] = part.triangle();
                                       count += crossing({a - origin, b - origin, c - origin}) *
                                                (weights.empty() ? 1 : weights[part.index()]);
                                       return false;
                                     });
  return static_cast<float>(count);
}

}  // namespace
}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nestbox::detail {

HWY_EXPORT(count_crossings);

Winding make_winding(const ModelData& model, std::vector<std::int8_t> weights, bool closed) {
  Winding winding{std::move(weights), closed};
  if (!closed) {
    winding.dipoles.resize(dipole_count(model.triangles));
    fit_dipoles(model.triangles, model.radius, winding.weights, winding.dipoles);
  }
  return winding;
}

float winding_number(const ModelData& model, const Winding& winding, const Double3& point) {
  if (winding.closed) return HWY_DYNAMIC_DISPATCH(count_crossings)(model, winding.weights, point);
  return fast_winding_number(model.triangles, model.radius, winding.weights, winding.dipoles,
                             point);
}

float insideness(const ModelData& model, const Winding& winding, const Double3& point) {
  const float number = winding_number(model, winding, point);
  if (winding.closed) return std::abs(number);
  const bool is_in_doubt = number > 1 - clearly_inside && number <= clearly_inside;
  if (!is_in_doubt || winding.closed_weights.empty()) return number;
  return std::max(number,
                  HWY_DYNAMIC_DISPATCH(count_crossings)(model, winding.closed_weights, point));
}

}  // namespace nestbox::detail
#endif
