// Parts for the nodes and bones of a scene. Link nestbox::bake. Part of <nestbox/nestbox.h>.
#pragma once

#include <nestbox/c/bake.h>
#include <nestbox/c/scene.h>
#include <nestbox/c/scene_collider.h>

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(readability-identifier-naming)

/// A new collider with up to `max_parts` for each node's own triangles, or null.
NESTBOX_API nestbox_scene_collider* nestbox_bake_per_node(const nestbox_scene* scene,
                                                          const nestbox_part_options* options,
                                                          nestbox_error* error);

/// A new collider of parts on bones, or null. They cover every triangle at rest and at every 1/30 s
/// of the clips. A `clip_count` of 0 means all. `max_parts` is for the whole model.
NESTBOX_API nestbox_scene_collider* nestbox_bake_animated(const nestbox_scene* scene,
                                                          const nestbox_part_options* options,
                                                          const size_t* clips, size_t clip_count,
                                                          nestbox_error* error);

typedef struct nestbox_animated_score {
  double phantom_hits;  ///< As in nestbox_box_score: the mean of some poses.
  size_t poses;
  size_t poses_with_holes;  ///< If it is not 0, the rest tell of the first hole.
  uint32_t hole_triangle;
  nestbox_vec3 hole_point;
  size_t clip;  ///< SIZE_MAX means at rest.
  float time;
} nestbox_animated_score;

/// How well parts on bones stand in for the scene, in the poses that nestbox_bake_animated covers.
NESTBOX_API bool nestbox_score_animated(const nestbox_scene* scene,
                                        const nestbox_scene_collider* collider, const size_t* clips,
                                        size_t clip_count, nestbox_animated_score* score,
                                        nestbox_error* error);

// NOLINTEND(readability-identifier-naming)
#ifdef __cplusplus
}
#endif
