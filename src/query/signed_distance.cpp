#include <nestbox/signed_distance.hpp>

#include "query/closest.hpp"
#include "query/pair.hpp"

namespace nestbox {
namespace detail {
namespace {

// For a point in or on a mesh. A contact would pass over buried triangles, and so jump at them.
std::optional<SignedDistance> to_nearest_triangle(const Pair& pair, bool /*swapped*/) {
  const auto nearest = nearest_parts(pair, infinity);
  if (!nearest) return std::nullopt;
  const Posed& mesh = pair.b;
  const Separation& between = nearest->between;
  const std::uint32_t part = mesh.part(nearest->slots.b);
  const Point point = pair.point_to_world(between.on_b);
  if (mesh.is_solid_mesh() && between.gap > pair.tolerance()) {
    return SignedDistance{static_cast<float>(-between.gap), point,
                          to_vec3(mesh.rotation * -between.normal), part};
  }
  // On the surface the nearest point gives no direction, so the face does.
  const bool is_reversed = mesh.model->face_flags(part).is_flipped() != mesh.is_mirrored();
  const Double3 outward = normal_of(pair.convex_b(nearest->slots).corners) * (is_reversed ? -1 : 1);
  return SignedDistance{0, point, to_vec3(unit_or(mesh.rotation * outward, {0, 1, 0})), part};
}

}  // namespace
}  // namespace detail

std::optional<SignedDistance> signed_distance(const Point& point, const Shape& shape,
                                              float max_distance) {
  using namespace detail;
  if (!(max_distance >= 0)) return std::nullopt;
  if (!contains(shape, point)) {
    const std::optional<Closest> gap = closest(point, shape, max_distance);
    if (!gap) return std::nullopt;
    const Vec3 normal = to_vec3(unit_or(Double3(point) - gap->on_b, {0, 1, 0}));
    return SignedDistance{gap->distance, gap->on_b, normal, gap->part_b};
  }
  if (const auto* model = shape.get_if<Instance>(); model && Access::data(*model).is_mesh())
    return with_pair(point, shape, to_nearest_triangle);
  const std::optional<Contact> way_out = contact(point, shape);
  if (!way_out) return std::nullopt;
  return SignedDistance{0 - way_out->depth,  // Never -0.
                        to_point(Double3(way_out->normal) * way_out->depth + point),
                        way_out->normal, way_out->part_b};
}

}  // namespace nestbox
