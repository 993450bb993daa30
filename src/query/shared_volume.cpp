#include "query/shared_volume.hpp"

namespace nestbox::detail {

namespace {

/// In the frame of `outer`, which the rotation and the offset lead to.
std::optional<Double3> shared_point(const Posed& inner, PartSlot slot, const Matrix& rotation,
                                    const Double3& offset, const Posed& outer, double depth) {
  if (!outer.is_solid_mesh()) return std::nullopt;
  const Convex triangle = inner.convex(slot);
  const Double3 middle = triangle.center();
  if (is_deep_inside(outer, rotation * middle + offset, depth)) return rotation * middle + offset;
  if (!inner.is_solid_mesh()) return std::nullopt;
  const Double3 step = unit_or(normal_of(triangle.corners), {}) * (3 * depth);
  for (const Double3& point : {middle - step, middle + step}) {
    const Double3 placed = rotation * point + offset;
    if (is_deep_inside(outer, placed, depth) && is_deep_inside(inner, point, depth)) return placed;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Contained> SharedVolumeSearch::find(Slots slots) {
  const Pair& pair = pair_;
  if (pair.a.kind != Posed::Kind::mesh_model) return std::nullopt;
  if (!of_a_.has(slots.a)) {
    if (const auto point =
            shared_point(pair.a, slots.a, pair.rotation, pair.offset, pair.b, depth_))
      return Contained{*point, slots.a, true};
    of_a_.add(slots.a);
  }
  if (!of_b_.has(slots.b)) {
    const Matrix back = transposed(pair.rotation);
    if (const auto point = shared_point(pair.b, slots.b, back, pair.to_a({}), pair.a, depth_))
      return Contained{pair.from_a(*point), slots.b, false};
    of_b_.add(slots.b);
  }
  return std::nullopt;
}

}  // namespace nestbox::detail
