// A few operations on vectors and poses, for programs with no math library. No other header
// includes this one, and argument-dependent lookup does not find its names, so they cannot clash
// with an engine's.
#pragma once

#include <nestbox/export.h>

#include <nestbox/geometry.hpp>

namespace nestbox::math {

[[nodiscard]] constexpr float dot(const Vec3& a, const Vec3& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
[[nodiscard]] constexpr Vec3 cross(const Vec3& a, const Vec3& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
[[nodiscard]] NESTBOX_API float length(const Vec3&);
/// Zero stays zero.
[[nodiscard]] NESTBOX_API Vec3 normalize(const Vec3&);

/// Counterclockwise, seen from the tip of the axis, which may have any length. A zero axis gives
/// no rotation.
[[nodiscard]] NESTBOX_API Quat rotation_about(const Vec3& axis, float radians);
[[nodiscard]] NESTBOX_API Vec3 rotate(const Quat&, const Vec3&);
/// `inner` and then `outer`, at unit length.
[[nodiscard]] NESTBOX_API Quat compose(const Quat& outer, const Quat& inner);
[[nodiscard]] NESTBOX_API Quat inverse(const Quat&);

/// From the pose's own space into the world, and back. (`apply` would clash with std::apply.)
[[nodiscard]] NESTBOX_API Point to_world(const Transform&, const Point&);
[[nodiscard]] NESTBOX_API Point to_local(const Transform&, const Point&);
/// The pose in the world of a child that has the pose `inner` in the space of `outer`. A Transform
/// has no shear, so if `outer` has scales of unequal size and `inner` is rotated, only the
/// position is exact.
[[nodiscard]] NESTBOX_API Transform compose(const Transform& outer, const Transform& inner);
/// Likewise, only the position is exact for a rotated pose with scales of unequal size. to_local
/// is exact for any pose.
[[nodiscard]] NESTBOX_API Transform inverse(const Transform&);

}  // namespace nestbox::math
