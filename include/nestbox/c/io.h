// Mesh and collider files, by paths in UTF-8. Link nestbox::io. Part of <nestbox/nestbox.h>.
#pragma once

#include <nestbox/c/scene_collider.h>

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(readability-identifier-naming)

/// A new mesh of all the triangles in a file, or null. The path's ending picks the format.
NESTBOX_API nestbox_mesh* nestbox_read_mesh(const char* path, nestbox_error* error);

/// A new model from a .json or .nbx file, or null.
NESTBOX_API nestbox_model* nestbox_read_collider(const char* path, nestbox_error* error);

/// The same with the nodes kept. Parts that have none get one that is the model's own frame.
NESTBOX_API nestbox_scene_collider* nestbox_read_scene_collider(const char* path,
                                                                nestbox_error* error);

typedef struct nestbox_export_options {
  const char* name;                       ///< What engines call the body. Null is the file's name.
  const nestbox_mesh_view* visible_mesh;  ///< What a .glb shows beside its colliders, or null.
  bool unreal;                            ///< Gives a .glb Unreal's meshes, not OMI colliders.
  const char* attach_to;  ///< The glTF file that a .glb adds the colliders to, or null.
} nestbox_export_options;

/// Writes the format of the path's ending. A failure leaves any earlier file whole.
NESTBOX_API bool nestbox_write_scene_collider(const char* path,
                                              const nestbox_scene_collider* collider,
                                              const nestbox_export_options* options,
                                              nestbox_error* error);

// NOLINTEND(readability-identifier-naming)
#ifdef __cplusplus
}
#endif
