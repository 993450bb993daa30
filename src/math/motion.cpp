#include <cmath>
#include <nestbox/geometry.hpp>

#include "math/quaternion.hpp"

namespace nestbox {

Motion motion_between(const Transform& from, const Transform& to) {
  using namespace detail;
  const Quaternion start = widened(from.rotation);
  const Quaternion change = widened(to.rotation) * conjugate(start);
  const double sine = length(change.vector);
  const double angle = 2 * first_quadrant_angle(sine, std::abs(change.scalar));
  const Double3 axis = unit_or(change.scalar < 0 ? -change.vector : change.vector, {});
  return {to.position - from.position, to_vec3(axis * angle)};
}

Transform advance(const Transform& start, const Motion& motion, float t) {
  using namespace detail;
  Transform pose = start;
  pose.position = to_point(Double3(start.position) + Double3(motion.translation) * t);
  if (const Double3 rotation = Double3(motion.rotation) * t; rotation != Double3{}) {
    const auto [vector, scalar] = quaternion_of(rotation) * widened(start.rotation);
    const double size = std::sqrt(dot(vector, vector) + scalar * scalar);
    const Vec3 v = to_vec3(vector / size);
    pose.rotation = {v.x, v.y, v.z, static_cast<float>(scalar / size)};
  }
  return pose;
}

}  // namespace nestbox
