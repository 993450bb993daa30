// What makes a plain value valid. Inline, since every query asks first.
#pragma once

#include <nestbox/primitives.hpp>

#include "math/vector.hpp"

namespace nestbox::detail {

inline bool is_size(float size) { return size >= 0 && size < infinity; }

inline bool valid(const Quat& q) {
  const double square = length_squared({q.x, q.y, q.z}) + double{q.w} * q.w;
  return square > 0 && square < double{infinity};
}

inline bool valid(const Point& point) { return is_finite(point); }
inline bool valid(const Sphere& sphere) { return valid(sphere.center) && is_size(sphere.radius); }
inline bool valid(const Capsule& capsule) {
  return valid(capsule.a) && valid(capsule.b) && is_size(capsule.radius);
}
inline bool valid(const Box& box) {
  return valid(box.center) && is_size(box.half_size.x) && is_size(box.half_size.y) &&
         is_size(box.half_size.z) && valid(box.rotation);
}

inline bool valid(const Transform& transform) {
  const Double3 scale = transform.scale;
  const double volume = std::abs(scale.x * scale.y * scale.z);
  return valid(transform.position) && valid(transform.rotation) && volume > 0 &&
         volume < double{infinity};
}
inline bool valid(const Motion& motion) {
  return is_finite(motion.translation) && is_finite(motion.rotation);
}
inline bool valid(const Ray& ray) {
  return is_finite(Double3(ray.origin) + ray.direction) && ray.max_t >= 0;
}

}  // namespace nestbox::detail
