#include "errors.hpp"
#include "shapes.hpp"

namespace nestbox::c_api {
extern "C" {

NESTBOX_API nestbox_transform nestbox_default_transform() { return to_c(Transform{}); }

NESTBOX_API nestbox_box nestbox_make_box(nestbox_point center, nestbox_vec3 half_size) {
  return {center, half_size, to_c(Quat{})};
}

NESTBOX_API nestbox_ray nestbox_make_ray(nestbox_point origin, nestbox_vec3 direction) {
  return {origin, direction, infinity};
}

NESTBOX_API bool nestbox_transform_from_matrix(const double* matrix, nestbox_transform* transform,
                                               nestbox_error* error) {
  return guarded(error, [&]() -> Result<bool> {
    if (matrix == nullptr) return invalid("the matrix is null");
    const Result<Transform> found = transform_from_matrix(matrix);
    if (!found) return found.error();
    return deliver(found, transform);
  });
}

NESTBOX_API nestbox_motion nestbox_motion_between(const nestbox_transform* from,
                                                  const nestbox_transform* to) {
  return to_c(motion_between(or_default(from), or_default(to)));
}

NESTBOX_API nestbox_transform nestbox_advance(const nestbox_transform* start,
                                              const nestbox_motion* motion, float t) {
  return to_c(advance(or_default(start), or_default(motion), t));
}

NESTBOX_API bool nestbox_transform_is_valid(const nestbox_transform* transform) {
  return is_valid(or_default(transform));
}
NESTBOX_API bool nestbox_motion_is_valid(const nestbox_motion* motion) {
  return is_valid(or_default(motion));
}
NESTBOX_API bool nestbox_ray_is_valid(const nestbox_ray* ray) { return is_valid(ray_of(ray)); }

}  // extern "C"
}  // namespace nestbox::c_api
