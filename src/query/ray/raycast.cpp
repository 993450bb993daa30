// raycast in its three forms.
#include <nestbox/queries.hpp>

#include "query/filtered.hpp"
#include "query/ray/ray_solids.hpp"
#include "query/validity.hpp"

#define HWY_TARGET_INCLUDE "query/ray/raycast.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each SIMD target.

#include "query/ray/ray_seams-inl.hpp"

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
  return (has_interior(model, ray.filter) || !model.is_mesh()) &&
         model_contains(model, ray.line.origin, ray.filter);
}

/// The first hit so far. The lowest part wins a tie.
template <class Tree>
struct FirstHit {
  float t;
  std::uint32_t part = no_part;
  std::conditional_t<std::is_same_v<Tree, BoxBvh>, BoxHit, TriangleHit> met;

  /// Not inlined, so that the walk keeps its registers.
  template <class Part>
  HWY_NOINLINE SIMD_FLATTEN void consider(const ModelRay& ray, Part found) {
    ray.meet(found, [&](const auto& other) {
      const auto other_t = static_cast<float>(other.t);
      if (other_t < t || (other_t == t && found.index() < part && t < infinity)) {
        t = other_t, part = found.index(), met = other;
      }
    });
  }
};

/// The first hit or, if `any` will do, some hit.
template <bool may_be_field = false, class Tree>
SIMD_INLINE std::optional<Hit> first_hit(const ModelRay& ray, const Tree& tree, bool any) {
  FirstHit<Tree> first{ray.ray.max_t};
  const auto visit = [&](auto found) {
    first.consider(ray, found);
    return any && first.part != no_part;
  };
  if constexpr (std::is_same_v<Tree, BoxBvh>) {
    walk_along_boxes(tree, ray.culling, first.t, visit);
  } else {
    walk_along<may_be_field>(tree, ray.culling, first.t, visit);
  }
  if (first.part == no_part) return std::nullopt;
  return any ? Hit{} : ray.in_world(first.met, first.part);
}

HWY_NOINLINE SIMD_FLATTEN std::optional<Hit> cast_at_boxes(const ModelRay& ray, bool any) {
  return first_hit(ray, ray.model.box_tree, any);
}

HWY_NOINLINE SIMD_FLATTEN std::optional<Hit> cast_at_field(const ModelRay& ray, bool any) {
  return first_hit<true>(ray, ray.model.triangles, any);
}

SIMD_FLATTEN std::optional<Hit> cast_at_model(const Ray& world_ray, const Instance& instance,
                                              bool any, const PartFilter* filter) {
  const ModelRay ray{world_ray, instance, filter};
  if (!has_line(ray)) return cast_without_tree(world_ray, instance);
  if (starts_inside(ray)) return inside_hit(world_ray.origin, world_ray.direction);
  if (!ray.model.is_mesh()) return cast_at_boxes(ray, any);
  if (ray.model.triangles.is_field()) return cast_at_field(ray, any);
  return first_hit(ray, ray.model.triangles, any);
}

template <class Tree>
void add_all_hits(const ModelRay& ray, const Tree& tree, HitList& hits) {
  const float max_t = std::min(ray.ray.max_t, std::numeric_limits<float>::max());
  walk_along(tree, ray.culling, max_t, [&](auto found) {
    ray.meet(found, [&](const auto& met) {
      if (static_cast<float>(met.t) <= max_t && !is_buried(ray, met, found.index())) {
        hits.add(ray.in_world(met, found.index()));
      }
    });
    return false;
  });
}

void cast_through_model(const Ray& world_ray, const Instance& instance, HitList& hits) {
  const ModelRay ray{world_ray, instance};
  if (starts_inside(ray)) hits.add(inside_hit(world_ray.origin, world_ray.direction));
  ray.model.with_tree([&](const auto& tree) { add_all_hits(ray, tree, hits); });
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

std::optional<Hit> cast_at_shape(const Ray& ray, const Shape& shape, bool any,
                                 const PartFilter* filter = nullptr) {
  const Instance* instance = valid_model(shape);
  if (instance == nullptr) return cast_without_tree(ray, shape);
  return Access::data(*instance).has_solids()
             ? cast_at_solids(ray, *instance, any, filter)
             : HWY_DYNAMIC_DISPATCH(cast_at_model)(ray, *instance, any, filter);
}

}  // namespace

std::optional<Hit> filtered_raycast(const Ray& ray, const Shape& shape, bool any,
                                    PartFilter filter) {
  const bool is_seen =
      shape.get_if<Instance>() == nullptr
          ? filter(no_part)
          : ray.direction != Vec3{} || filtered_overlaps(ray.origin, shape, filter);
  return is_seen ? cast_at_shape(ray, shape, any, &filter) : std::nullopt;
}

}  // namespace detail

std::optional<Hit> raycast(const Ray& ray, const Shape& shape) {
  return detail::cast_at_shape(ray, shape, /*any=*/false);
}

bool raycast_any(const Ray& ray, const Shape& shape) {
  if (shape.get_if<Instance>() == nullptr) return detail::hits_without_tree(ray, shape);
  return detail::cast_at_shape(ray, shape, /*any=*/true).has_value();
}

std::size_t raycast_all(const Ray& ray, const Shape& shape, std::span<Hit> hits) {
  using namespace detail;
  HitList list(hits);
  const Instance* instance = valid_model(shape);
  if (instance != nullptr && valid(ray) && ray.direction != Vec3{}) {
    Access::data(*instance).has_solids()
        ? cast_through_solids(ray, *instance, list)
        : HWY_DYNAMIC_DISPATCH(cast_through_model)(ray, *instance, list);
  } else if (const auto hit = cast_without_tree(ray, shape)) {
    list.add(*hit);
  }
  return list.finish();
}

}  // namespace nestbox
#endif
