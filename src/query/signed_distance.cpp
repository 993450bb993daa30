#include <nestbox/signed_distance.hpp>

#include "query/closest.hpp"
#include "query/pair.hpp"

namespace nestbox {
namespace detail {
namespace {

// Nothing on the surface, where the nearest point gives no direction.
std::optional<SignedDistance> to_nearest_triangle(const Pair& pair, bool /*swapped*/) {
  const auto nearest = nearest_parts(pair, infinity);
  if (!nearest || nearest->between.gap <= pair.tolerance()) return std::nullopt;
  const Separation& between = nearest->between;
  return SignedDistance{static_cast<float>(-between.gap), pair.point_to_world(between.on_b),
                        to_vec3(pair.b.rotation * -between.normal), pair.parts(nearest->slots).b};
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
  if (const auto* model = shape.get_if<Instance>(); model && Access::data(*model).is_mesh()) {
    if (const auto inside = with_pair(point, shape, to_nearest_triangle)) return inside;
  }
  const std::optional<Contact> way_out = contact(point, shape);
  if (!way_out) return std::nullopt;
  return SignedDistance{0 - way_out->depth,  // Never -0.
                        to_point(Double3(way_out->normal) * way_out->depth + point),
                        way_out->normal, way_out->part_b};
}

}  // namespace nestbox
