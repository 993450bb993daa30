// Where the boxes of a model meet or overlap, a face may be buried. A ray never reports one.
#if defined(NESTBOX_QUERY_RAY_RAY_SEAMS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTBOX_QUERY_RAY_RAY_SEAMS_INL
#undef NESTBOX_QUERY_RAY_RAY_SEAMS_INL
#else
#define NESTBOX_QUERY_RAY_RAY_SEAMS_INL
#endif

#include "query/ray/ray_model-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {

/// Whether a face of `box` is in the open anywhere just beside `point`.
inline bool is_exposed(const ModelRay& ray, const OrientedBox& box, const Double3& normal,
                       const Double3& point, double step) {
  const int axis = largest_axis(abs(transposed_times(box.axes, normal)));
  const Double3 inner = max(box.half_size - Double3{step, step, step}, {});
  for (int corner = 0; corner < 4; ++corner) {
    Double3 local = box.to_local(point);
    local[(axis + 1) % 3] += (corner & 1) != 0 ? step : -step;
    local[(axis + 2) % 3] += (corner & 2) != 0 ? step : -step;
    local = min(max(local, -inner), inner);
    local[axis] = std::copysign(box.half_size[axis] + step, dot(box.axes[axis], normal));
    if (!box_at(ray.model, box.center + box.axes * local, ray.filter)) return true;
  }
  return false;
}

SIMD_INLINE Double3 depths_in(const OrientedBox& box, const Double3& point) {
  return box.half_size - abs(box.to_local(point));
}

/// On the edge of a box, the face that the slab test picked may lie inside a neighbor. Then this
/// takes a face at the same point that is in the open.
HWY_NOINLINE inline void take_open_face(const ModelRay& ray, const Double3& point, double step,
                                        Double3& normal, std::uint32_t& part) {
  const ModelData& model = ray.model;
  const auto is_open = [&](const OrientedBox& box, const Double3& face) {
    return dot(face, ray.line.direction) < 0 && is_exposed(ray, box, face, point, step);
  };
  if (is_open(model.boxes[part], normal)) return;
  std::uint32_t lowest = no_part;
  walk_at(model.box_tree, model.reach, point, [&](BoxView nearby) {
    const OrientedBox& box = model.boxes[nearby.index()];
    if (smallest(depths_in(box, point)) < -step / 2 || !accepts(ray.filter, nearby.index()))
      return false;
    for (int axis = 0; axis < 3 && nearby.index() < lowest; ++axis) {
      const Double3 face =
          box.axes[axis] * -std::copysign(1.0, dot(box.axes[axis], ray.line.direction));
      const double depth = box.half_size[axis] - dot(point - box.center, face);
      if (depth < step / 2 && is_open(box, face)) normal = face, part = lowest = nearby.index();
    }
    return false;
  });
}

inline Hit ModelRay::in_world(const BoxHit& met, std::uint32_t part) const {
  const Double3 point = line.at(met.t), depths = depths_in(model.boxes[part], point);
  const double step = 8 * (model.tolerance() + error());
  Double3 normal = met.normal;
  if (int{depths.x < step} + int{depths.y < step} + int{depths.z < step} > 1) [[unlikely]] {
    take_open_face(*this, point, step, normal, part);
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
  walk_at(ray.model.box_tree, ray.model.reach, ray.line.at(met.t), [&](BoxView nearby) {
    ray.meet(nearby, [&](const BoxHit& other) {
      buried =
          other.exit >= met.t && std::pair(static_cast<float>(other.t), nearby.index()) < order;
    });
    return buried;
  });
  return buried;
}

}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
