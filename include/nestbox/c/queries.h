// Shapes and the verbs, which are thread-safe and never allocate. Part of <nestbox/nestbox.h>.
#pragma once

#include <nestbox/c/model.h>

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(readability-identifier-naming)

/// A point, sphere, capsule, box or posed model, from one of the five functions below. It is a
/// plain value, to copy freely and never to destroy. A zeroed one is invalid, and hits nothing.
typedef struct nestbox_shape {
  uint64_t opaque[24];
} nestbox_shape;

NESTBOX_API nestbox_shape nestbox_point_shape(nestbox_point point);
NESTBOX_API nestbox_shape nestbox_sphere_shape(nestbox_point center, float radius);
NESTBOX_API nestbox_shape nestbox_capsule_shape(nestbox_point a, nestbox_point b, float radius);
NESTBOX_API nestbox_shape nestbox_box_shape(const nestbox_box* box);
/// The shape may be used until the model is destroyed.
NESTBOX_API nestbox_shape nestbox_model_at(const nestbox_model* model,
                                           const nestbox_transform* transform);

/// False for NaN or infinity, an all-zero quaternion, a zero scale, or a negative radius or size.
NESTBOX_API bool nestbox_shape_is_valid(const nestbox_shape* shape);
/// The bound of a posed model, in the world. Any other shape gets an invalid box.
NESTBOX_API nestbox_box nestbox_instance_bound(const nestbox_shape* instance);

/// A part is the caller's own index of a model's triangle or box. Other shapes have this one.
#define NESTBOX_NO_PART 0xFFFFFFFFU

typedef struct nestbox_hit {
  float t;
  nestbox_point point;
  nestbox_vec3 normal;  ///< Of unit length, from the target toward the ray or mover.
  uint32_t part, mover_part;
  bool started_inside;  ///< If so, t is 0, there are no parts, and the normal opposes the motion.
  float u, v;           ///< A ray met the triangle (a, b, c) at (1 - u - v) a + u b + v c.
} nestbox_hit;

/// A stretch of a ray inside a shape. Through a sheet, `in` and `out` coincide.
typedef struct nestbox_passage {
  /// Both normals point out of the shape. If the ray ends inside, `out` is at its end, with
  /// `started_inside` set.
  nestbox_hit in, out;
} nestbox_passage;

typedef struct nestbox_gap {
  float distance;  ///< 0 exactly when the shapes overlap.
  nestbox_point on_a, on_b;
  uint32_t part_a, part_b;
} nestbox_gap;

typedef struct nestbox_penetration {
  float depth;
  nestbox_point point;  ///< Halfway between the two surfaces.
  nestbox_vec3 normal;  ///< Moving a by depth * normal pushes it out of b.
  uint32_t part_a, part_b;
} nestbox_penetration;

typedef struct nestbox_signed_gap {
  float distance;       ///< Negative inside.
  nestbox_point point;  ///< The nearest one on the surface.
  nestbox_vec3 normal;  ///< Outward, of unit length.
  uint32_t part;
} nestbox_signed_gap;

typedef struct nestbox_part_pair {
  uint32_t a, b;
} nestbox_part_pair;

NESTBOX_API bool nestbox_contains(const nestbox_shape* shape, nestbox_point point);
/// Tests world positions of three floats, `stride` bytes apart (0 means packed). Writes 1 or 0 for
/// each, and returns how many are in.
NESTBOX_API size_t nestbox_contains_floats(const nestbox_shape* shape, const float* points,
                                           size_t count, size_t stride, uint8_t* inside);
/// The same for positions of three doubles.
NESTBOX_API size_t nestbox_contains_doubles(const nestbox_shape* shape, const double* points,
                                            size_t count, size_t stride, uint8_t* inside);

/// The first hit. Like the other single queries, it leaves its output alone when it returns false.
NESTBOX_API bool nestbox_raycast(const nestbox_ray* ray, const nestbox_shape* shape,
                                 nestbox_hit* hit);
/// Writes a hit for each ray, with an infinite t for a miss. Returns how many rays hit.
NESTBOX_API size_t nestbox_raycast_batch(const nestbox_ray* rays, size_t count,
                                         const nestbox_shape* shape, nestbox_hit* hits);
/// Whether there is any hit, which is quicker to tell.
NESTBOX_API bool nestbox_raycast_any(const nestbox_ray* ray, const nestbox_shape* shape);
/// Every triangle that the ray touches, and every place where it enters any other shape. Writes
/// the nearest that fit, in order, and returns the full count.
NESTBOX_API size_t nestbox_raycast_all(const nestbox_ray* ray, const nestbox_shape* shape,
                                       nestbox_hit* hits, size_t capacity);
/// Each stretch inside the shape, with a crossing on an edge counted once. Writes the nearest that
/// fit, in order, and returns the full count.
NESTBOX_API size_t nestbox_raycast_through(const nestbox_ray* ray, const nestbox_shape* shape,
                                           nestbox_passage* passages, size_t capacity);
/// A ray that starts at a hit of `incoming`, or at an end of a passage, on the side of the normal.
/// It hits that surface only if it heads into it. Without a hit, the ray is invalid.
NESTBOX_API nestbox_ray nestbox_ray_from(const nestbox_ray* incoming, const nestbox_hit* hit,
                                         const nestbox_shape* shape, nestbox_vec3 direction,
                                         float max_t);

NESTBOX_API bool nestbox_overlaps(const nestbox_shape* a, const nestbox_shape* b);
/// Writes the lowest pairs of overlapping parts that fit, in order, and returns the full count.
NESTBOX_API size_t nestbox_overlapping_parts(const nestbox_shape* a, const nestbox_shape* b,
                                             nestbox_part_pair* pairs, size_t capacity);
/// The nearest points, unless they are more than `max_distance` apart, which may be INFINITY.
NESTBOX_API bool nestbox_closest(const nestbox_shape* a, const nestbox_shape* b, float max_distance,
                                 nestbox_gap* gap);
/// False if the point is outside by more than `max_distance`, which may be INFINITY.
NESTBOX_API bool nestbox_signed_distance(nestbox_point point, const nestbox_shape* shape,
                                         float max_distance, nestbox_signed_gap* gap);
/// How to part shapes that overlap.
NESTBOX_API bool nestbox_contact(const nestbox_shape* a, const nestbox_shape* b,
                                 nestbox_penetration* penetration);
/// Up to 4 points for each surface in touch. Within `margin` but apart, the depth is negative.
/// Writes the deepest that fit, in order, and returns the full count.
NESTBOX_API size_t nestbox_contacts(const nestbox_shape* a, const nestbox_shape* b, float margin,
                                    nestbox_penetration* contacts, size_t capacity);
/// One short translation after which a no more than touches b. False if they do not overlap.
NESTBOX_API bool nestbox_push_out(const nestbox_shape* a, const nestbox_shape* b,
                                  nestbox_vec3* push);
/// The first touch that the mover is moving into, for t in [0, 1].
NESTBOX_API bool nestbox_sweep(const nestbox_shape* mover, const nestbox_motion* motion,
                               const nestbox_shape* target, const nestbox_motion* target_motion,
                               nestbox_hit* hit);

// NOLINTEND(readability-identifier-naming)
#ifdef __cplusplus
}
#endif
