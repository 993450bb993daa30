// A character that walks through a world. Part of <nestbox/nestbox.h>.
#pragma once

#include <nestbox/c/world.h>

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(readability-identifier-naming)

/// A zeroed one has no up, so nothing moves: start from nestbox_default_slide_options.
typedef struct nestbox_slide_options {
  nestbox_vec3 up;
  float max_slope;  ///< The steepest ground that can be walked on, in radians.
  /// How high a ledge it climbs, and how far down it follows the ground.
  float step_height, snap_distance;
} nestbox_slide_options;

typedef struct nestbox_slide {
  nestbox_vec3 moved;
  bool has_ground;
  nestbox_body_hit ground;  ///< A walkable surface underfoot, with its face's normal; or zeros.
} nestbox_slide;

/// Up is +y, the steepest ground is 0.8 radians, and there are no steps and no snapping.
NESTBOX_API nestbox_slide_options nestbox_default_slide_options(void);

/// Moves a character by `wanted`, its fall included. After bad input, the answer is all zeros.
NESTBOX_API nestbox_slide nestbox_world_slide(const nestbox_world* world,
                                              const nestbox_shape* shape, nestbox_vec3 wanted,
                                              const nestbox_slide_options* options,
                                              const nestbox_filter* filter);

// NOLINTEND(readability-identifier-naming)
#ifdef __cplusplus
}
#endif
