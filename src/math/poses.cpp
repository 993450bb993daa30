// The operations of <nestbox/math.hpp>. They work in double, so that no square overflows.
#include <nestbox/math.hpp>

#include "math/quaternion.hpp"

namespace nestbox::math {
namespace {

Quat narrowed(const detail::Quaternion& q) {
  const double size = std::sqrt(length_squared(q.vector) + q.scalar * q.scalar);
  const Vec3 v = to_vec3(q.vector / size);
  return {v.x, v.y, v.z, static_cast<float>(q.scalar / size)};
}

// The rotation R' for which S R = R' S, if the scales of S are of one size.
Quat seen_in_mirror(const Quat& q, const Vec3& scale) {
  const detail::Double3 signs = detail::copy_sign({1, 1, 1}, scale);
  const Vec3 v = to_vec3(detail::times({q.x, q.y, q.z}, signs) * (signs.x * signs.y * signs.z));
  return {v.x, v.y, v.z, q.w};
}

}  // namespace

float length(const Vec3& v) { return static_cast<float>(detail::length(v)); }

Vec3 normalize(const Vec3& v) { return to_vec3(detail::unit_or(v, v)); }

Quat rotation_about(const Vec3& axis, float radians) {
  return narrowed(detail::quaternion_of(detail::unit_or(axis, axis) * radians));
}

Vec3 rotate(const Quat& q, const Vec3& v) { return to_vec3(detail::rotation_matrix(q) * v); }

Quat compose(const Quat& outer, const Quat& inner) {
  return narrowed(detail::widened(outer) * detail::widened(inner));
}

Quat inverse(const Quat& q) { return {-q.x, -q.y, -q.z, q.w}; }

Point to_world(const Transform& pose, const Point& point) {
  return to_point(detail::rotation_matrix(pose.rotation) * detail::times(point, pose.scale) +
                  pose.position);
}

Point to_local(const Transform& pose, const Point& point) {
  const auto [x, y, z] = transposed_times(detail::rotation_matrix(pose.rotation),
                                          detail::Double3(point) - pose.position);
  return {x / pose.scale.x, y / pose.scale.y, z / pose.scale.z};
}

Transform compose(const Transform& outer, const Transform& inner) {
  return {to_world(outer, inner.position),
          compose(outer.rotation, seen_in_mirror(inner.rotation, outer.scale)),
          to_vec3(detail::times(outer.scale, inner.scale))};
}

Transform inverse(const Transform& pose) {
  return {to_local(pose, {}),
          seen_in_mirror(inverse(pose.rotation), pose.scale),
          {1 / pose.scale.x, 1 / pose.scale.y, 1 / pose.scale.z}};
}

}  // namespace nestbox::math
