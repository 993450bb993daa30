// A mesh with its names and its animation. Link nestbox::io. Part of <nestbox/nestbox.h>.
#pragma once

#include <nestbox/c/model.h>

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(readability-identifier-naming)

/// An index in a scene that names nothing.
#define NESTBOX_SCENE_NONE 0xFFFFFFFFU

enum { NESTBOX_UP_UNKNOWN, NESTBOX_UP_X, NESTBOX_UP_Y, NESTBOX_UP_Z };

/// Give it to nestbox_scene_destroy.
typedef struct nestbox_scene nestbox_scene;

typedef struct nestbox_scene_options {
  bool still;  ///< Leaves the clips out. Then every file that nestbox_read_mesh reads is read.
} nestbox_scene_options;

typedef struct nestbox_scene_node {
  const char* name;
  uint32_t parent;
  uint32_t mesh;     ///< Nodes with one number here have the same triangles, each in its own frame.
  float matrix[16];  ///< Its frame in model space, at rest, column by column.
} nestbox_scene_node;

typedef struct nestbox_scene_clip {
  const char* name;
  float duration;  ///< In seconds.
} nestbox_scene_clip;

/// Names are in UTF-8.
typedef struct nestbox_scene_view {
  nestbox_mesh_view mesh;  ///< At rest, in model space.
  const nestbox_scene_node* nodes;
  size_t node_count;
  const char* const* materials;
  size_t material_count;
  const nestbox_scene_clip* clips;
  size_t clip_count;
  const uint32_t* node_of_triangle;
  const uint32_t* material_of_triangle;  ///< May hold NESTBOX_SCENE_NONE.
  const uint32_t* bone_of_vertex;        ///< The node that has the most say in where it goes.
  double meters_per_unit;                ///< As the file declares it, or 0. It is not applied.
  int up;                                ///< A NESTBOX_UP value, likewise.
  float to_y_up[16];                     ///< Turns the declared axes to y up and z front.
} nestbox_scene_view;

/// A new scene, or null. The path is in UTF-8, and its ending picks the format.
NESTBOX_API nestbox_scene* nestbox_read_scene(const char* path,
                                              const nestbox_scene_options* options,
                                              nestbox_error* error);
NESTBOX_API void nestbox_scene_destroy(nestbox_scene* scene);

/// Valid until the scene is destroyed.
NESTBOX_API nestbox_scene_view nestbox_scene_get_view(const nestbox_scene* scene);

/// Writes 16 floats for each node, and each vertex, in model space at a time in a clip. Either
/// output may be null. False for a clip that does not exist, a wrong count, or a time or a result
/// that is not finite.
NESTBOX_API bool nestbox_scene_pose(const nestbox_scene* scene, size_t clip, float time,
                                    float* bones, size_t bone_count, nestbox_vec3* vertices,
                                    size_t vertex_count);

// NOLINTEND(readability-identifier-naming)
#ifdef __cplusplus
}
#endif
