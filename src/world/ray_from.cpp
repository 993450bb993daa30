// World::ray_from. The other face of a crease may be another body's.
#include "query/ray/ray_from.hpp"

#include <nestbox/world.hpp>

namespace nestbox {

Ray World::ray_from(const Ray& incoming, const BodyHit& hit, const Vec3& direction, float max_t,
                    const Filter& filter) const {
  const Point start =
      detail::start_after(incoming, hit, shape(hit.body).value_or(hit.point),
                          {[&](const Shape& probe) { return overlaps(probe, {}, filter) > 0; },
                           [&](const Ray& ray) { return raycast_any(ray, filter); }});
  return {start, direction, max_t};
}

}  // namespace nestbox
