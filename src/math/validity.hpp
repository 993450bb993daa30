// What makes a plain value valid. Inline, since every query asks first.
#pragma once

#include <nestbox/primitives.hpp>

#include "math/float4.hpp"

namespace nestbox::detail {

inline bool is_size(float size) { return size >= 0 && size < infinity; }

inline bool valid(const Quat& q) {
  const Float4 sizes = abs(to_float4(q));
  return (sizes < infinity) == all_lanes && (0 < sizes) != 0;
}

inline bool valid(const Point& point) { return is_finite(point); }
inline bool valid(const Sphere& sphere) { return valid(sphere.center) && is_size(sphere.radius); }
inline bool valid(const Capsule& capsule) {
  return valid(capsule.a) && valid(capsule.b) && is_size(capsule.radius);
}
inline bool valid(const Box& box) {
  const Float4 half_size = to_float4(box.half_size);
  return ((0 <= half_size) & (half_size < infinity)) == all_lanes && valid(box.center) &&
         valid(box.rotation);
}

inline bool valid(const Transform& transform) {
  const Double3 scale = transform.scale;
  const double volume = std::abs(scale.x * scale.y * scale.z);
  return valid(transform.position) && valid(transform.rotation) && volume > 0 &&
         volume < double{infinity};
}
inline bool valid(const Motion& motion) {
  return ((abs(to_float4(motion.translation)) < infinity) &
          (abs(to_float4(motion.rotation)) < infinity)) == all_lanes;
}
inline bool valid(const Ray& ray) {
  return is_finite(Double3(ray.origin) + ray.direction) && ray.max_t >= 0;
}

}  // namespace nestbox::detail
