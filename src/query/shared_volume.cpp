#include "query/shared_volume.hpp"

#include "query/containment.hpp"

namespace nestbox::detail {

namespace {

bool shares_volume(const Posed& inner, const Convex& triangle, const Matrix& rotation,
                   const Double3& offset, const Posed& outer, double depth) {
  if (!outer.is_solid_mesh()) return false;
  const auto in_outer = [&](const Double3& point) {
    return is_deep_inside(outer, rotation * point + offset, depth);
  };
  const Double3 middle = triangle.center();
  if (!inner.is_solid_mesh()) return in_outer(middle);
  const Double3 step = unit_or(normal_of(triangle.corners), {}) * (3 * depth);
  return in_outer(middle) || std::ranges::any_of(std::array{-step, step}, [&](const Double3& side) {
           return in_outer(middle + side) && is_deep_inside(inner, middle + side, depth);
         });
}

}  // namespace

bool meshes_share_volume(const Pair& pair, Slots slots, double depth) {
  return pair.a.kind == Posed::Kind::mesh_model &&
         (shares_volume(pair.a, pair.a.convex(slots.a), pair.rotation, pair.offset, pair.b,
                        depth) ||
          shares_volume(pair.b, pair.b.convex(slots.b), transposed(pair.rotation), pair.to_a({}),
                        pair.a, depth));
}

}  // namespace nestbox::detail
