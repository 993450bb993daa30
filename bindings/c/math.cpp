#include <nestbox/math.hpp>

#include "twins.hpp"

namespace nestbox::c_api {
extern "C" {

NESTBOX_API float nestbox_dot(nestbox_vec3 a, nestbox_vec3 b) {
  return math::dot(to_cpp(a), to_cpp(b));
}
NESTBOX_API nestbox_vec3 nestbox_cross(nestbox_vec3 a, nestbox_vec3 b) {
  return to_c(math::cross(to_cpp(a), to_cpp(b)));
}
NESTBOX_API float nestbox_length(nestbox_vec3 v) { return math::length(to_cpp(v)); }
NESTBOX_API nestbox_vec3 nestbox_normalize(nestbox_vec3 v) {
  return to_c(math::normalize(to_cpp(v)));
}

NESTBOX_API nestbox_quat nestbox_rotation_about(nestbox_vec3 axis, float radians) {
  return to_c(math::rotation_about(to_cpp(axis), radians));
}
NESTBOX_API nestbox_vec3 nestbox_rotate(nestbox_quat rotation, nestbox_vec3 v) {
  return to_c(math::rotate(to_cpp(rotation), to_cpp(v)));
}
NESTBOX_API nestbox_quat nestbox_quat_compose(nestbox_quat outer, nestbox_quat inner) {
  return to_c(math::compose(to_cpp(outer), to_cpp(inner)));
}
NESTBOX_API nestbox_quat nestbox_quat_inverse(nestbox_quat rotation) {
  return to_c(math::inverse(to_cpp(rotation)));
}

NESTBOX_API nestbox_point nestbox_to_world(const nestbox_transform* pose, nestbox_point point) {
  return to_c(math::to_world(or_default(pose), to_cpp(point)));
}
NESTBOX_API nestbox_point nestbox_to_local(const nestbox_transform* pose, nestbox_point point) {
  return to_c(math::to_local(or_default(pose), to_cpp(point)));
}
NESTBOX_API nestbox_transform nestbox_transform_compose(const nestbox_transform* outer,
                                                        const nestbox_transform* inner) {
  return to_c(math::compose(or_default(outer), or_default(inner)));
}
NESTBOX_API nestbox_transform nestbox_transform_inverse(const nestbox_transform* pose) {
  return to_c(math::inverse(or_default(pose)));
}

}  // extern "C"
}  // namespace nestbox::c_api
