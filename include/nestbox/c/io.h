// Mesh and collider files, by paths in UTF-8. Link nestbox::io. Part of <nestbox/nestbox.h>.
#pragma once

#include <nestbox/c/model.h>

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(readability-identifier-naming)

/// A new mesh of all the triangles in a file, or null. The path's ending picks the format.
NESTBOX_API nestbox_mesh* nestbox_read_mesh(const char* path, nestbox_error* error);

/// A new model from a .json or .nbx file, or null.
NESTBOX_API nestbox_model* nestbox_read_collider(const char* path, nestbox_error* error);

// NOLINTEND(readability-identifier-naming)
#ifdef __cplusplus
}
#endif
