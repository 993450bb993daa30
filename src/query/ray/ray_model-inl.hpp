// A ray against the surface of a posed model: carried into its space, culled, decided, carried
// back.
#if defined(NESTBOX_QUERY_RAY_RAY_MODEL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTBOX_QUERY_RAY_RAY_MODEL_INL
#undef NESTBOX_QUERY_RAY_RAY_MODEL_INL
#else
#define NESTBOX_QUERY_RAY_RAY_MODEL_INL
#endif

#include "bvh/ray_walk-inl.hpp"
#include "convex/ray_box.hpp"
#include "convex/ray_triangle.hpp"
#include "model/inside.hpp"
#include "query/ray/ray_primitives.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {

/// The ray keeps its t in model space, since the map there is affine.
SIMD_INLINE Line line_in_model(const Ray& ray, const Instance& instance) {
  const DoubleTag tag;
  const auto& columns = Access::to_model(instance);
  Line line;
  for (int i = 0; i < 4; i += doubles_per_register) {
    const auto mapped = [&](const Double3& v) {
      const auto term = [&](int axis) {
        return hn::LoadU(tag, &columns[axis][i]) * hn::Set(tag, v[axis]);
      };
      return term(0) + term(1) + term(2);
    };
    hn::Store(mapped(ray.direction), tag, line.direction.lanes() + i);
    hn::Store(mapped(Double3(ray.origin) - instance.transform().position), tag,
              line.origin.lanes() + i);
  }
  return line;
}

SIMD_INLINE Hit hit_in_world(const Ray& ray, const Instance& instance, const TriangleHit& met,
                             std::uint32_t part) {
  Hit hit = ray_hit(ray, met.t, Access::normal_map(instance) * met.normal);
  hit.part = part;
  hit.u = static_cast<float>(std::abs(met.u));
  hit.v = static_cast<float>(std::abs(met.v));
  return hit;
}

struct ModelRay {
  const Ray& ray;
  const Instance& instance;
  const PartFilter* filter = nullptr;
  const ModelData& model = Access::data(instance);
  Line line = line_in_model(ray, instance);
  CullingRay culling{line, model.reach};

  [[nodiscard]] SIMD_INLINE double error() const {
    return double_error * (largest(abs(line.origin)) + model.reach);
  }

  /// Calls `take(met)` if the ray touches the part.
  template <class Take>
  SIMD_INLINE void meet(TriangleView part, const Take& take) const {
    if (filter != nullptr && !(*filter)(part.index())) return;
    const Corners triangle = part.triangle();
    hit_triangle(line, triangle, error(), [&](const TriangleHit& met) {
      if (!model.one_sided || dot(normal_of(triangle), line.direction) < 0) take(met);
    });
  }
  template <class Take>
  SIMD_INLINE void meet(BoxView part, const Take& take) const {
    if (!accepts(filter, part.index())) return;
    const OrientedBox& box = model.boxes[part.index()];
    const Double3 margin = model.margin(box) + Double3{error(), error(), error()};
    if (const auto met = hit_box(line, box, margin)) take(*met);
  }

  [[nodiscard]] SIMD_INLINE Hit in_world(const TriangleHit& met, std::uint32_t part) const {
    return hit_in_world(ray, instance, met, part);
  }

  [[nodiscard]] Hit in_world(const BoxHit& met, std::uint32_t part) const;  // In ray_seams-inl.hpp.
};

/// Calls `visit(part)` for each part that the line may touch between two times. A visit may lower
/// `limit`.
template <class Tree, class Visit>
SIMD_INLINE void walk_between(const Tree& tree, const Line& line, double reach, double from,
                              const double& limit, const Visit& visit) {
  // A time that rounds to the limit as a float is within it.
  const auto time_left = [&] {
    return static_cast<float>(
        std::min(limit * (1 + touch_tolerance) - from, double{std::numeric_limits<float>::max()}));
  };
  float max_t = time_left();
  walk_along(tree, {{line.at(from), line.direction}, reach}, max_t, [&](auto found) {
    visit(found);
    max_t = time_left();
    return false;
  });
}

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
