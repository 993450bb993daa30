// Models whose parts follow bones, or whose vertices move. Part of <nestbox/nestbox.h>.
#pragma once

#include <nestbox/c/queries.h>

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(readability-identifier-naming)

/// One for each character. Give it to nestbox_animated_model_destroy. The functions that make one
/// return null on failure.
///
/// Posing never allocates, and needs the model to itself. If it returns false, the last pose stays.
/// A sweep sees the pose as frozen.
typedef struct nestbox_animated_model nestbox_animated_model;

/// Both arrays have `count` elements. Each part is given in its own bone's frame, and every bone
/// starts as the identity.
NESTBOX_API nestbox_animated_model* nestbox_animated_model_from_parts(const nestbox_part* parts,
                                                                      const uint32_t* bone_of_part,
                                                                      size_t count,
                                                                      nestbox_error* error);
NESTBOX_API nestbox_animated_model* nestbox_animated_model_from_mesh(
    const nestbox_mesh_view* mesh, const nestbox_mesh_options* options, nestbox_error* error);
/// A copy with a pose of its own, which starts as the original's. It shares what does not change.
NESTBOX_API nestbox_animated_model* nestbox_animated_model_clone(
    const nestbox_animated_model* model, nestbox_error* error);
NESTBOX_API void nestbox_animated_model_destroy(nestbox_animated_model* model);

/// Each bone's frame in model space, as 16 numbers, column by column. All zeros switches its parts
/// off. False for too few bones, a matrix that is not finite or not affine, or a mesh.
NESTBOX_API bool nestbox_animated_model_set_bones(nestbox_animated_model* model, const float* bones,
                                                  size_t bone_count);
/// The vertices are laid out as in a nestbox_mesh_view. False for another count than the mesh had,
/// a used vertex that is not finite, or a model of parts.
NESTBOX_API bool nestbox_animated_model_set_vertices(nestbox_animated_model* model,
                                                     const void* vertices, size_t vertex_count,
                                                     size_t vertex_stride);

/// The shape may be used until the model is destroyed, and follows its later poses.
NESTBOX_API nestbox_shape nestbox_animated_model_at(const nestbox_animated_model* model,
                                                    const nestbox_transform* transform);

// NOLINTEND(readability-identifier-naming)
#ifdef __cplusplus
}
#endif
