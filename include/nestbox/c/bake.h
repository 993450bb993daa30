// Colliders for a mesh. Link nestbox::bake. Part of <nestbox/nestbox.h>.
#pragma once

#include <nestbox/c/model.h>

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(readability-identifier-naming)

/// The box of least volume around points of three floats, `stride` bytes apart (0 means packed).
/// If `up` is not null, the least among those that have an edge along it.
NESTBOX_API bool nestbox_fit_box(const float* points, size_t count, size_t stride,
                                 const nestbox_vec3* up, nestbox_box* box, nestbox_error* error);

/// A new mesh of the convex hull of points as above, or null. If that has more than `max_vertices`
/// (0 means 64), a larger hull that has no more and still holds every point.
NESTBOX_API nestbox_mesh* nestbox_convex_hull(const float* points, size_t count, size_t stride,
                                              uint32_t max_vertices, nestbox_error* error);

/// A zeroed one is the default.
typedef struct nestbox_bake_options {
  /// Stops adding boxes once the slack, in the mesh's units, is within this.
  float tolerance;
  /// Called now and then on the baking thread, with a share that rises to 1. Return false to
  /// cancel.
  bool (*progress)(void* context, float done);
  void* context;
} nestbox_bake_options;

/// Writes up to `max_boxes` tight boxes that hold every triangle, and the solid inside. Returns
/// how many, or 0 on failure. Time is in proportion to `max_boxes`, for which 32 is usual.
NESTBOX_API size_t nestbox_bake_boxes(const nestbox_mesh_view* mesh,
                                      const nestbox_bake_options* options, nestbox_box* boxes,
                                      size_t max_boxes, nestbox_error* error);

enum { NESTBOX_MIRROR_NONE = 0, NESTBOX_MIRROR_X = 1, NESTBOX_MIRROR_Y = 2, NESTBOX_MIRROR_Z = 3 };

/// A zeroed one is the default.
typedef struct nestbox_part_options {
  uint32_t shapes;         ///< The NESTBOX_PART_ kinds that it may use, or-ed. 0 means boxes.
  uint32_t max_parts;      ///< Time is in proportion to this. 0 means 32.
  uint32_t hull_vertices;  ///< At most this many a hull, from 4 to 255. 0 means 32.
  bool hollow;             ///< Covers the surface alone: for rooms and levels.
  uint32_t mirror;         ///< A NESTBOX_MIRROR_ axis, along which the parts are symmetric.
  /// These three are as in nestbox_bake_options.
  float tolerance;
  bool (*progress)(void* context, float done);
  void* context;
} nestbox_part_options;

/// A new model of parts that hold every triangle, or null. nestbox_model_parts lists them.
NESTBOX_API nestbox_model* nestbox_bake_parts(const nestbox_mesh_view* mesh,
                                              const nestbox_part_options* options,
                                              nestbox_error* error);

typedef struct nestbox_box_score {
  double coverage;      ///< The share of the triangles' area that is in some box.
  double phantom_hits;  ///< Of random lines that hit a box, the share that miss the mesh.
  double slack;         ///< The largest distance from the boxes' outer skin to the solid mesh.
  bool has_hole;        ///< Whether a shot can pass through the mesh without touching a box.
  uint32_t hole_triangle;
  nestbox_vec3 hole_point;
} nestbox_box_score;

/// How well any boxes stand in for a mesh.
NESTBOX_API bool nestbox_score_boxes(const nestbox_mesh_view* mesh, const nestbox_box* boxes,
                                     size_t count, nestbox_box_score* score, nestbox_error* error);
/// The same for any parts. A hollow mesh has no solid, so parts in its inside count as slack.
NESTBOX_API bool nestbox_score_parts(const nestbox_mesh_view* mesh, const nestbox_part* parts,
                                     size_t count, const nestbox_mesh_options* options,
                                     nestbox_box_score* score, nestbox_error* error);

// NOLINTEND(readability-identifier-naming)
#ifdef __cplusplus
}
#endif
