// A ray against the surface of a posed model: carried into its space, culled, decided, carried
// back.
#if defined(NESTBOX_QUERY_RAY_RAY_MODEL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTBOX_QUERY_RAY_RAY_MODEL_INL
#undef NESTBOX_QUERY_RAY_RAY_MODEL_INL
#else
#define NESTBOX_QUERY_RAY_RAY_MODEL_INL
#endif

#include "query/point/inside.hpp"
#include "query/ray/ray_box.hpp"
#include "query/ray/ray_culling-inl.hpp"
#include "query/ray/ray_primitives.hpp"
#include "query/ray/ray_triangle.hpp"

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

struct ModelRay {
  const Ray& ray;
  const Instance& instance;
  const ModelData& model = Access::data(instance);
  Line line = line_in_model(ray, instance);
  CullingRay culling{line, model.reach};

  [[nodiscard]] SIMD_INLINE double error() const {
    return double_error * (largest(abs(line.origin)) + model.reach);
  }

  /// Calls `take(met)` if the ray touches the part.
  template <class Take>
  SIMD_INLINE void meet(const TriangleLeaf& leaf, int lane, const Take& take) const {
    hit_triangle(line, leaf, lane, error(), take);
  }
  template <class Take>
  SIMD_INLINE void meet(const BoxLeaf& leaf, int lane, const Take& take) const {
    const OrientedBox& box = model.boxes[leaf.parts[lane]];
    const Double3 margin = model.margin(box) + Double3{error(), error(), error()};
    if (const auto met = hit_box(line, box, margin)) take(*met);
  }

  [[nodiscard]] SIMD_INLINE Hit in_world(const TriangleHit& met, std::uint32_t part) const {
    Hit hit = ray_hit(ray, met.t, Access::normal_map(instance) * met.normal);
    hit.part = part;
    hit.u = static_cast<float>(std::abs(met.u));
    hit.v = static_cast<float>(std::abs(met.v));
    return hit;
  }

  [[nodiscard]] Hit in_world(const BoxHit& met, std::uint32_t part) const;
};

/// The first hit so far. The lowest part wins a tie.
template <class Leaf>
struct FirstHit {
  float t;
  std::uint32_t part = no_part;
  std::conditional_t<std::is_same_v<Leaf, BoxLeaf>, BoxHit, TriangleHit> met;

  /// Not inlined, so that the walk keeps its registers.
  HWY_NOINLINE SIMD_FLATTEN void consider(const ModelRay& ray, const Leaf& leaf, int lane) {
    ray.meet(leaf, lane, [&](const auto& other) {
      const auto other_t = static_cast<float>(other.t);
      if (other_t < t || (other_t == t && leaf.parts[lane] < part && t < infinity)) {
        t = other_t, part = leaf.parts[lane], met = other;
      }
    });
  }
};

/// The first hit or, if `any` will do, some hit.
template <class Leaf>
SIMD_INLINE std::optional<Hit> first_hit(const ModelRay& ray, const std::vector<Leaf>& leaves,
                                         bool any) {
  FirstHit<Leaf> first{ray.ray.max_t};
  walk_along(ray.model, leaves, ray.culling, first.t, [&](const Leaf& leaf, int lane) {
    first.consider(ray, leaf, lane);
    return any && first.part != no_part;
  });
  if (first.part == no_part) return std::nullopt;
  return any ? Hit{} : ray.in_world(first.met, first.part);
}

/// Whether a face of `box` is in the open anywhere just beside `point`.
inline bool is_exposed(const ModelData& model, const OrientedBox& box, const Double3& normal,
                       const Double3& point, double step) {
  const int axis = largest_axis(abs(transposed_times(box.axes, normal)));
  const Double3 inner = max(box.half_size - Double3{step, step, step}, {});
  for (int corner = 0; corner < 4; ++corner) {
    Double3 local = box.to_local(point);
    local[(axis + 1) % 3] += (corner & 1) != 0 ? step : -step;
    local[(axis + 2) % 3] += (corner & 2) != 0 ? step : -step;
    local = min(max(local, -inner), inner);
    local[axis] = std::copysign(box.half_size[axis] + step, dot(box.axes[axis], normal));
    if (!box_at(model, box.center + box.axes * local)) return true;
  }
  return false;
}

/// On the edge of a box, the face that the slab test picked may lie inside a neighbor. Then this
/// takes a face at the same point that is in the open.
inline Hit ModelRay::in_world(const BoxHit& met, std::uint32_t part) const {
  const Double3 point = line.at(met.t);
  const double step = 8 * (model.tolerance() + error());
  const auto depths_in = [&](const OrientedBox& box) {
    return box.half_size - abs(box.to_local(point));
  };
  const auto is_open = [&](const OrientedBox& box, const Double3& normal) {
    return dot(normal, line.direction) < 0 && is_exposed(model, box, normal, point, step);
  };

  Double3 normal = met.normal;
  const Double3 depths = depths_in(model.boxes[part]);
  if (int{depths.x < step} + int{depths.y < step} + int{depths.z < step} > 1 &&
      !is_open(model.boxes[part], normal)) {
    std::uint32_t lowest = no_part;
    walk_at(model, model.box_leaves, point, [&](const BoxLeaf& leaf, int lane) {
      const OrientedBox& box = model.boxes[leaf.parts[lane]];
      if (smallest(depths_in(box)) < -step / 2) return false;
      for (int axis = 0; axis < 3 && leaf.parts[lane] < lowest; ++axis) {
        const Double3 face =
            box.axes[axis] * -std::copysign(1.0, dot(box.axes[axis], line.direction));
        const double depth = box.half_size[axis] - dot(point - box.center, face);
        if (depth < step / 2 && is_open(box, face)) normal = face, part = lowest = leaf.parts[lane];
      }
      return false;
    });
  }
  Hit hit = ray_hit(ray, met.t, Access::normal_map(instance) * normal);
  hit.part = part;
  return hit;
}

/// Every triangle that the ray touches is a hit.
inline bool is_buried(const ModelRay&, const TriangleHit&, std::uint32_t /*part*/) { return false; }

/// Whether the ray is in another box already when it enters this one.
inline bool is_buried(const ModelRay& ray, const BoxHit& met, std::uint32_t part) {
  if (met.t == 0) return true;
  const auto order = std::pair(static_cast<float>(met.t), part);
  bool buried = false;
  walk_at(ray.model, ray.model.box_leaves, ray.line.at(met.t), [&](const BoxLeaf& leaf, int lane) {
    ray.meet(leaf, lane, [&](const BoxHit& other) {
      buried =
          other.exit >= met.t && std::pair(static_cast<float>(other.t), leaf.parts[lane]) < order;
    });
    return buried;
  });
  return buried;
}

template <class Leaf>
void add_all_hits(const ModelRay& ray, const std::vector<Leaf>& leaves, HitList& hits) {
  const float max_t = std::min(ray.ray.max_t, std::numeric_limits<float>::max());
  walk_along(ray.model, leaves, ray.culling, max_t, [&](const Leaf& leaf, int lane) {
    ray.meet(leaf, lane, [&](const auto& met) {
      if (static_cast<float>(met.t) <= max_t && !is_buried(ray, met, leaf.parts[lane])) {
        hits.add(ray.in_world(met, leaf.parts[lane]));
      }
    });
    return false;
  });
}

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
