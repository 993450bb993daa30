// Errors, vectors, poses and primitives. Part of <nestbox/nestbox.h>.
#pragma once

#include <nestbox/export.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(readability-identifier-naming)

enum {
  NESTBOX_OK = 0,
  NESTBOX_INVALID_INPUT = 1,  ///< Malformed or impossible data, or an option out of range.
  NESTBOX_UNSUPPORTED = 2,    ///< A format, version or extension that this build cannot handle.
  NESTBOX_TOO_LARGE = 3,      ///< Past a documented limit.
  NESTBOX_FILE_ACCESS = 4,    ///< A file could not be opened, read or written.
  NESTBOX_CANCELED = 5,       ///< The caller asked to stop.
  NESTBOX_OUT_OF_MEMORY = -1,
  NESTBOX_UNEXPECTED = -2  ///< A callback or a dependency threw a C++ exception.
};

typedef struct nestbox_error {
  int32_t code;
  char message[1020];  ///< One line for a person, zero-terminated. Empty on success.
} nestbox_error;

/// A direction, a size, or a position in model space.
typedef struct nestbox_vec3 {
  float x, y, z;
} nestbox_vec3;

/// A position in the world.
typedef struct nestbox_point {
  double x, y, z;
} nestbox_point;

/// A rotation, of any length but zero. No rotation is {0, 0, 0, 1}.
typedef struct nestbox_quat {
  float x, y, z, w;
} nestbox_quat;

/// Scale, then rotate, then move. A zeroed one is invalid: start from nestbox_default_transform.
typedef struct nestbox_transform {
  nestbox_point position;
  nestbox_quat rotation;
  nestbox_vec3 scale;
} nestbox_transform;

/// A steady movement over t in [0, 1]. A zeroed one stands still.
typedef struct nestbox_motion {
  nestbox_vec3 translation;
  nestbox_vec3 rotation;  ///< A world axis times radians, about the shape's position or center.
} nestbox_motion;

/// A zeroed rotation is invalid: start from nestbox_make_box.
typedef struct nestbox_box {
  nestbox_point center;
  nestbox_vec3 half_size;
  nestbox_quat rotation;
} nestbox_box;

/// The points origin + t * direction, for t in [0, max_t]. With a max_t of zero that is the origin
/// alone: start from nestbox_make_ray.
typedef struct nestbox_ray {
  nestbox_point origin;
  nestbox_vec3 direction;
  float max_t;
} nestbox_ray;

/// At the origin, not turned, with a scale of 1.
NESTBOX_API nestbox_transform nestbox_default_transform(void);
/// A box that is not turned.
NESTBOX_API nestbox_box nestbox_make_box(nestbox_point center, nestbox_vec3 half_size);
/// A ray with no end.
NESTBOX_API nestbox_ray nestbox_make_ray(nestbox_point origin, nestbox_vec3 direction);

/// From 16 numbers, column by column: the position is in 12, 13 and 14. Fails for shear.
/// Scales that are within 0.01% of one size are all given that size.
NESTBOX_API bool nestbox_transform_from_matrix(const double* matrix, nestbox_transform* transform,
                                               nestbox_error* error);

/// The motion that leads from one pose to the other, turning the short way. Scale is ignored.
NESTBOX_API nestbox_motion nestbox_motion_between(const nestbox_transform* from,
                                                  const nestbox_transform* to);
/// The pose at time `t` of a motion that starts at `start`.
NESTBOX_API nestbox_transform nestbox_advance(const nestbox_transform* start,
                                              const nestbox_motion* motion, float t);

NESTBOX_API bool nestbox_transform_is_valid(const nestbox_transform* transform);
NESTBOX_API bool nestbox_motion_is_valid(const nestbox_motion* motion);
NESTBOX_API bool nestbox_ray_is_valid(const nestbox_ray* ray);

// NOLINTEND(readability-identifier-naming)
#ifdef __cplusplus
}
#endif
