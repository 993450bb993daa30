// raycast in its three forms.
#include <nestbox/queries.hpp>

#include "query/validity.hpp"

#define HWY_TARGET_INCLUDE "query/ray/raycast.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each SIMD target.

#include "query/ray/ray_model-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {
namespace {

/// Whether there is a line to follow through the tree. The quick test settles it for most rays.
SIMD_INLINE bool has_line(const ModelRay& ray) {
  if (ray.culling.is_plain() && ray.ray.max_t >= 0) [[likely]]
    return true;
  return valid(ray.ray) && ray.ray.direction != Vec3{};
}

SIMD_INLINE bool starts_inside(const ModelRay& ray) {
  const ModelData& model = ray.model;
  return (model.interior || !model.is_mesh()) && model_contains(model, ray.line.origin);
}

HWY_NOINLINE SIMD_FLATTEN std::optional<Hit> cast_at_boxes(const ModelRay& ray, bool any) {
  return first_hit(ray, ray.model.box_leaves, any);
}

SIMD_FLATTEN std::optional<Hit> cast_at_model(const Ray& world_ray, const Instance& instance,
                                              bool any) {
  const ModelRay ray{world_ray, instance};
  if (!has_line(ray)) return cast_without_tree(world_ray, instance);
  if (starts_inside(ray)) return inside_hit(world_ray.origin, world_ray.direction);
  if (!ray.model.is_mesh()) return cast_at_boxes(ray, any);
  return first_hit(ray, ray.model.triangle_leaves, any);
}

void cast_through_model(const Ray& world_ray, const Instance& instance, HitList& hits) {
  const ModelRay ray{world_ray, instance};
  if (starts_inside(ray)) hits.add(inside_hit(world_ray.origin, world_ray.direction));
  if (ray.model.is_mesh()) {
    add_all_hits(ray, ray.model.triangle_leaves, hits);
  } else {
    add_all_hits(ray, ray.model.box_leaves, hits);
  }
}

}  // namespace
}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nestbox {
namespace detail {
namespace {

HWY_EXPORT(cast_at_model);
HWY_EXPORT(cast_through_model);

const Instance* valid_model(const Shape& shape) {
  const Instance* instance = shape.get_if<Instance>();
  return instance != nullptr && valid(*instance) ? instance : nullptr;
}

std::optional<Hit> cast_at_shape(const Ray& ray, const Shape& shape, bool any) {
  const Instance* instance = valid_model(shape);
  return instance != nullptr ? HWY_DYNAMIC_DISPATCH(cast_at_model)(ray, *instance, any)
                             : cast_without_tree(ray, shape);
}

}  // namespace
}  // namespace detail

std::optional<Hit> raycast(const Ray& ray, const Shape& shape) {
  return detail::cast_at_shape(ray, shape, /*any=*/false);
}

bool raycast_any(const Ray& ray, const Shape& shape) {
  return detail::cast_at_shape(ray, shape, /*any=*/true).has_value();
}

std::size_t raycast_all(const Ray& ray, const Shape& shape, std::span<Hit> hits) {
  using namespace detail;
  HitList list(hits);
  const Instance* instance = valid_model(shape);
  if (instance != nullptr && valid(ray) && ray.direction != Vec3{}) {
    HWY_DYNAMIC_DISPATCH(cast_through_model)(ray, *instance, list);
  } else if (const auto hit = cast_without_tree(ray, shape)) {
    list.add(*hit);
  }
  return list.finish();
}

}  // namespace nestbox
#endif
