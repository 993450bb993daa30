// Meshes and models. Part of <nestbox/nestbox.h>.
#pragma once

#include <nestbox/c/types.h>

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(readability-identifier-naming)

/// Triangles in the caller's own buffers. Set one of the two index pointers.
typedef struct nestbox_mesh_view {
  const void* vertices;  ///< The first position: three floats, which need not be aligned.
  size_t vertex_count;
  size_t vertex_stride;  ///< Bytes from one position to the next. 0 means 12.
  const uint16_t* indices16;
  const uint32_t* indices32;
  size_t index_count;  ///< Three for each triangle.
} nestbox_mesh_view;

typedef struct nestbox_mesh_options {
  bool hollow;  ///< Makes the mesh a bare surface with no inside: for rooms and terrain.
  /// Makes it hollow too, and nothing hits it from behind. A front is wound counterclockwise.
  bool one_sided;
} nestbox_mesh_options;

/// Triangles that the library made. Give it to nestbox_mesh_destroy.
typedef struct nestbox_mesh nestbox_mesh;

/// Packed vertices and 32-bit indices, valid until the mesh is destroyed.
NESTBOX_API nestbox_mesh_view nestbox_mesh_get_view(const nestbox_mesh* mesh);
NESTBOX_API void nestbox_mesh_destroy(nestbox_mesh* mesh);

/// The kinds of part. They are bits, so that a bake can be given several.
enum {
  NESTBOX_PART_BOX = 1,
  NESTBOX_PART_SPHERE = 2,
  NESTBOX_PART_CAPSULE = 4,
  NESTBOX_PART_CYLINDER = 8,
  NESTBOX_PART_HULL = 16
};

typedef struct nestbox_sphere {
  nestbox_point center;
  float radius;
} nestbox_sphere;

/// All points within `radius` of the segment from `a` to `b`.
typedef struct nestbox_capsule {
  nestbox_point a, b;
  float radius;
} nestbox_capsule;

/// Flat at both ends, whose centers are `a` and `b`.
typedef struct nestbox_cylinder {
  nestbox_point a, b;
  float radius;
} nestbox_cylinder;

/// A solid, convex piece of a model.
typedef struct nestbox_part {
  uint32_t kind;  ///< One NESTBOX_PART_ constant, which says what `as` holds.
  union {
    nestbox_box box;
    nestbox_sphere sphere;
    nestbox_capsule capsule;
    nestbox_cylinder cylinder;
    nestbox_mesh_view hull;  ///< Convex and closed.
  } as;
} nestbox_part;

/// Triangles or parts, ready for queries. Immutable, and safe to share between threads. Give it to
/// nestbox_model_destroy. The functions that make one return null on failure.
typedef struct nestbox_model nestbox_model;

NESTBOX_API nestbox_model* nestbox_model_from_mesh(const nestbox_mesh_view* mesh,
                                                   const nestbox_mesh_options* options,
                                                   nestbox_error* error);
NESTBOX_API nestbox_model* nestbox_model_from_boxes(const nestbox_box* boxes, size_t count,
                                                    nestbox_error* error);
/// The union of the parts. The error names one that is invalid.
NESTBOX_API nestbox_model* nestbox_model_from_parts(const nestbox_part* parts, size_t count,
                                                    nestbox_error* error);
/// Hollow terrain, from `count` heights row by row: sample (row, column) is at x = column, z = row.
/// Each cell is two parts, row by row. NaN is a hole: the triangles that touch it are left out.
NESTBOX_API nestbox_model* nestbox_model_from_heights(const float* heights, size_t count,
                                                      uint32_t columns, nestbox_error* error);
/// Reads the contents of an .nbx file, of this release or any earlier one.
NESTBOX_API nestbox_model* nestbox_model_from_bytes(const void* bytes, size_t size,
                                                    nestbox_error* error);
NESTBOX_API void nestbox_model_destroy(nestbox_model* model);

/// Returns the size of the model's .nbx file, or 0 on failure. With null for `bytes` it does no
/// more. Otherwise it writes the file's contents, and fails if they do not fit.
NESTBOX_API size_t nestbox_model_to_bytes(const nestbox_model* model, void* bytes, size_t capacity,
                                          nestbox_error* error);

/// An oriented box around the whole model, in model space.
NESTBOX_API nestbox_box nestbox_model_bound(const nestbox_model* model);
/// Writes as many of the parts as fit, and returns the full count: 0 for a mesh model. A hull has
/// packed vertices and 32-bit indices, valid until the model is destroyed.
NESTBOX_API size_t nestbox_model_parts(const nestbox_model* model, nestbox_part* parts,
                                       size_t capacity);
/// The same as boxes. The count is 0 unless every part is a box.
NESTBOX_API size_t nestbox_model_boxes(const nestbox_model* model, nestbox_box* boxes,
                                       size_t capacity);
/// A new mesh of the triangles in the order given, over welded vertices. Empty for parts.
NESTBOX_API nestbox_mesh* nestbox_model_mesh(const nestbox_model* model, nestbox_error* error);
/// Writes the three corners of a part, in model space. Returns false, and writes
/// nothing, if the part is no triangle, is a hole, or does not exist.
NESTBOX_API bool nestbox_model_triangle(const nestbox_model* model, uint32_t part,
                                        nestbox_vec3* corners);
/// False for a hollow mesh, a sheet, and a mesh whose faces are all doubled back to back.
NESTBOX_API bool nestbox_model_has_inside(const nestbox_model* model);

// NOLINTEND(readability-identifier-naming)
#ifdef __cplusplus
}
#endif
