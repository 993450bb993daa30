// A few operations on vectors and poses, as in <nestbox/math.hpp>. Part of <nestbox/nestbox.h>.
#pragma once

#include <nestbox/c/types.h>

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(readability-identifier-naming)

NESTBOX_API float nestbox_dot(nestbox_vec3 a, nestbox_vec3 b);
NESTBOX_API nestbox_vec3 nestbox_cross(nestbox_vec3 a, nestbox_vec3 b);
NESTBOX_API float nestbox_length(nestbox_vec3 v);
/// Zero stays zero.
NESTBOX_API nestbox_vec3 nestbox_normalize(nestbox_vec3 v);

/// Counterclockwise, seen from the tip of the axis, which may have any length.
NESTBOX_API nestbox_quat nestbox_rotation_about(nestbox_vec3 axis, float radians);
NESTBOX_API nestbox_vec3 nestbox_rotate(nestbox_quat rotation, nestbox_vec3 v);
/// `inner` and then `outer`.
NESTBOX_API nestbox_quat nestbox_quat_compose(nestbox_quat outer, nestbox_quat inner);
NESTBOX_API nestbox_quat nestbox_quat_inverse(nestbox_quat rotation);

/// From the pose's own space into the world, and back.
NESTBOX_API nestbox_point nestbox_to_world(const nestbox_transform* pose, nestbox_point point);
NESTBOX_API nestbox_point nestbox_to_local(const nestbox_transform* pose, nestbox_point point);
/// A transform has no shear. Where these two would need it, only the position is exact.
NESTBOX_API nestbox_transform nestbox_transform_compose(const nestbox_transform* outer,
                                                        const nestbox_transform* inner);
NESTBOX_API nestbox_transform nestbox_transform_inverse(const nestbox_transform* pose);

// NOLINTEND(readability-identifier-naming)
#ifdef __cplusplus
}
#endif
