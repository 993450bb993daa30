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

std::optional<Contained> find_shared_volume(const Pair& pair, Slots slots, double depth) {
  if (pair.a.kind != Posed::Kind::mesh_model) return std::nullopt;
  if (const auto point = shared_point(pair.a, slots.a, pair.rotation, pair.offset, pair.b, depth))
    return Contained{*point, slots.a, true};
  const auto point =
      shared_point(pair.b, slots.b, transposed(pair.rotation), pair.to_a({}), pair.a, depth);
  return point ? std::optional(Contained{pair.from_a(*point), slots.b, false}) : std::nullopt;
}

}  // namespace nestbox::detail
