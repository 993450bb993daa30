// Parts that are each in the frame of a node or bone. Part of <nestbox/nestbox.h>.
#pragma once

#include <nestbox/c/model.h>

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(readability-identifier-naming)

typedef struct nestbox_collider_node {
  const char* name;  ///< Valid until the collider is destroyed.
  uint32_t index;    ///< Its number in the scene, or UINT32_MAX.
  float matrix[16];  ///< Its frame in model space at rest, column by column.
} nestbox_collider_node;

/// Made by reading or baking. Give it to nestbox_scene_collider_destroy.
typedef struct nestbox_scene_collider nestbox_scene_collider;

/// Writes as many of the nodes as fit, and returns the full count.
NESTBOX_API size_t nestbox_scene_collider_nodes(const nestbox_scene_collider* collider,
                                                nestbox_collider_node* nodes, size_t capacity);
/// The same for the parts, and the place of each one's node. Either array may be null. A hull is
/// valid until the collider is destroyed.
NESTBOX_API size_t nestbox_scene_collider_parts(const nestbox_scene_collider* collider,
                                                nestbox_part* parts, uint32_t* node_of_part,
                                                size_t capacity);
NESTBOX_API void nestbox_scene_collider_destroy(nestbox_scene_collider* collider);

// NOLINTEND(readability-identifier-naming)
#ifdef __cplusplus
}
#endif
