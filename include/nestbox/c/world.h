// Many bodies, and queries against them all. Part of <nestbox/nestbox.h>.
#pragma once

#include <nestbox/c/animated_model.h>
#include <nestbox/c/queries.h>

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(readability-identifier-naming)

/// Any number of threads may call the functions that take a const world at once, and those never
/// allocate. The others need the world to themselves. Give it to nestbox_world_destroy.
typedef struct nestbox_world nestbox_world;

/// Names one body of one world, and never another. With a generation of 0 it names no body.
typedef struct nestbox_body_id {
  uint32_t index, generation;
} nestbox_body_id;

/// A zeroed one is in no layer, so nothing sees it: start from nestbox_default_body_options.
typedef struct nestbox_body_options {
  /// Sets of bits. Two bodies pair when each one's `collides_with` has a layer of the other.
  uint32_t layers, collides_with;
  uint64_t user_data;
  uint32_t group;  ///< Two bodies of one group, other than 0, never pair.
} nestbox_body_options;

/// A query sees the bodies that are in any of `layers`, except for those that the rest refuse. A
/// zeroed one sees nothing: start from nestbox_default_filter.
typedef struct nestbox_filter {
  uint32_t layers;
  nestbox_body_id ignore;
  uint32_t ignore_group;  ///< 0 ignores no group.
  /// If it is not null and returns false, the query goes on as if that part were not there.
  /// NESTBOX_NO_PART stands for a body that is not a model, and for the inside of a solid mesh.
  bool (*accept)(void* context, nestbox_body_id body, uint32_t part);
  void* context;
  bool ignore_motion;  ///< Sweeps see each body standing still at its transform.
} nestbox_filter;

typedef struct nestbox_body_hit {
  nestbox_hit hit;
  nestbox_body_id body;
} nestbox_body_hit;

typedef struct nestbox_body_passage {
  nestbox_passage passage;
  nestbox_body_id body;
} nestbox_body_passage;

typedef struct nestbox_body_gap {
  nestbox_gap gap;  ///< The query's shape is a, and the body is b.
  nestbox_body_id body;
} nestbox_body_gap;

typedef struct nestbox_body_penetration {
  nestbox_penetration penetration;  ///< The query's shape is a, and the body is b.
  nestbox_body_id body;
} nestbox_body_penetration;

typedef struct nestbox_body_pair {
  nestbox_body_id a, b;
} nestbox_body_pair;

/// Poses to try for some bodies, such as a robot's links in many configurations.
typedef struct nestbox_pose_sets {
  const nestbox_body_id* bodies;
  size_t body_count;
  /// Set after set, with one for each of `bodies`. Scale is ignored: a body keeps its own.
  const nestbox_transform* poses;
  size_t set_count;
  /// What to test, whatever their layers. Other bodies stand where they are.
  const nestbox_body_pair* pairs;
  size_t pair_count;
} nestbox_pose_sets;

#define NESTBOX_NO_PAIR 0xFFFFFFFFU

typedef struct nestbox_pair_gap {
  nestbox_gap gap;
  uint32_t pair;  ///< A place in the list of pairs.
} nestbox_pair_gap;

/// A sorted list that the world owns.
typedef struct nestbox_body_pairs {
  const nestbox_body_pair* pairs;
  size_t count;
} nestbox_body_pairs;

typedef struct nestbox_touches {
  nestbox_body_pairs touching, began, ended;
} nestbox_touches;

/// In layer 1, and colliding with all.
NESTBOX_API nestbox_body_options nestbox_default_body_options(void);
/// Sees every body.
NESTBOX_API nestbox_filter nestbox_default_filter(void);

typedef void (*nestbox_job)(void* job_context, size_t index);
/// Calls job(job_context, i) once for each i below `count`, in any order and on any threads.
/// Returns when all have ended.
typedef void (*nestbox_run_jobs)(void* context, size_t count, nestbox_job job, void* job_context);

/// Batches and detection use `thread_count` threads, of which the caller's is one. 0 means as many
/// as the processor has.
NESTBOX_API nestbox_world* nestbox_world_create(uint32_t thread_count, nestbox_error* error);
/// Shares that work through your own job system, whose `context` must outlive the world.
NESTBOX_API nestbox_world* nestbox_world_create_with_jobs(nestbox_run_jobs run, void* context,
                                                          nestbox_error* error);
/// A copy with the same ids and the same history of touches. It shares the threads or job system.
NESTBOX_API nestbox_world* nestbox_world_clone(const nestbox_world* world, nestbox_error* error);
NESTBOX_API void nestbox_world_destroy(nestbox_world* world);
/// False once memory has run out in a change to the world. It then acts as a null one does.
NESTBOX_API bool nestbox_world_is_valid(const nestbox_world* world);
/// Makes room for this many bodies in all.
NESTBOX_API bool nestbox_world_reserve(nestbox_world* world, size_t body_count);

/// Each keeps a copy of the shape, which is in the body's own space, so a model may be destroyed
/// at once. A sphere or capsule stays round: its radius takes the largest of the three scales. On
/// failure the id names no body.
NESTBOX_API nestbox_body_id nestbox_world_add_model(nestbox_world* world,
                                                    const nestbox_model* model,
                                                    const nestbox_transform* transform,
                                                    const nestbox_body_options* options);
NESTBOX_API nestbox_body_id nestbox_world_add_sphere(nestbox_world* world, nestbox_point center,
                                                     float radius,
                                                     const nestbox_transform* transform,
                                                     const nestbox_body_options* options);
NESTBOX_API nestbox_body_id nestbox_world_add_capsule(nestbox_world* world, nestbox_point a,
                                                      nestbox_point b, float radius,
                                                      const nestbox_transform* transform,
                                                      const nestbox_body_options* options);
NESTBOX_API nestbox_body_id nestbox_world_add_box(nestbox_world* world, const nestbox_box* box,
                                                  const nestbox_transform* transform,
                                                  const nestbox_body_options* options);
/// The body has a pose of its own, which starts as the model's.
NESTBOX_API nestbox_body_id nestbox_world_add_animated_model(nestbox_world* world,
                                                             const nestbox_animated_model* model,
                                                             const nestbox_transform* transform,
                                                             const nestbox_body_options* options);

/// Like the others that take an id, it returns false if that names no body.
NESTBOX_API bool nestbox_world_remove(nestbox_world* world, nestbox_body_id body);
/// Each gives the body another shape. It keeps its id, transform, motion, options and touches.
NESTBOX_API bool nestbox_world_set_shape_model(nestbox_world* world, nestbox_body_id body,
                                               const nestbox_model* model);
NESTBOX_API bool nestbox_world_set_shape_sphere(nestbox_world* world, nestbox_body_id body,
                                                nestbox_point center, float radius);
NESTBOX_API bool nestbox_world_set_shape_capsule(nestbox_world* world, nestbox_body_id body,
                                                 nestbox_point a, nestbox_point b, float radius);
NESTBOX_API bool nestbox_world_set_shape_box(nestbox_world* world, nestbox_body_id body,
                                             const nestbox_box* box);
NESTBOX_API bool nestbox_world_set_shape_animated_model(nestbox_world* world, nestbox_body_id body,
                                                        const nestbox_animated_model* model);
/// As for an animated model, on the body's own copy. False for any other body.
NESTBOX_API bool nestbox_world_set_bones(nestbox_world* world, nestbox_body_id body,
                                         const float* bones, size_t bone_count);
NESTBOX_API bool nestbox_world_set_vertices(nestbox_world* world, nestbox_body_id body,
                                            const void* vertices, size_t vertex_count,
                                            size_t vertex_stride);
/// Also clears the body's motion.
NESTBOX_API bool nestbox_world_move(nestbox_world* world, nestbox_body_id body,
                                    const nestbox_transform* transform);
/// Passes over ids that name no body.
NESTBOX_API bool nestbox_world_move_batch(nestbox_world* world, const nestbox_body_id* bodies,
                                          const nestbox_transform* transforms, size_t count);
/// How the body goes on from its transform. Only sweeps take it into account.
NESTBOX_API bool nestbox_world_set_motion(nestbox_world* world, nestbox_body_id body,
                                          const nestbox_motion* motion);
/// Sets the motion that ends exactly at this pose, whatever the shape. Scale is ignored.
NESTBOX_API bool nestbox_world_set_next_pose(nestbox_world* world, nestbox_body_id body,
                                             const nestbox_transform* transform);
NESTBOX_API bool nestbox_world_set_options(nestbox_world* world, nestbox_body_id body,
                                           const nestbox_body_options* options);

NESTBOX_API size_t nestbox_world_size(const nestbox_world* world);
/// Writes the lowest ids that fit, in order, and returns the full count.
NESTBOX_API size_t nestbox_world_bodies(const nestbox_world* world, nestbox_body_id* bodies,
                                        size_t capacity);
/// The body as it is posed now. The shape may be used until the body is removed or gets another.
NESTBOX_API bool nestbox_world_get_shape(const nestbox_world* world, nestbox_body_id body,
                                         nestbox_shape* shape);
NESTBOX_API bool nestbox_world_get_transform(const nestbox_world* world, nestbox_body_id body,
                                             nestbox_transform* transform);
NESTBOX_API bool nestbox_world_get_motion(const nestbox_world* world, nestbox_body_id body,
                                          nestbox_motion* motion);
NESTBOX_API bool nestbox_world_get_options(const nestbox_world* world, nestbox_body_id body,
                                           nestbox_body_options* options);
/// This still answers for a removed body while the lists of nestbox_world_detect name it.
NESTBOX_API bool nestbox_world_get_user_data(const nestbox_world* world, nestbox_body_id body,
                                             uint64_t* user_data);

/// The pairs that touch, and how they differ from those of the last call. Valid until the next.
NESTBOX_API nestbox_touches nestbox_world_detect(nestbox_world* world);
/// The pairs whose axis-aligned bounds touch. Valid until the next call.
NESTBOX_API nestbox_body_pairs nestbox_world_candidate_pairs(nestbox_world* world);

NESTBOX_API bool nestbox_world_raycast(const nestbox_world* world, const nestbox_ray* ray,
                                       const nestbox_filter* filter, nestbox_body_hit* hit);
NESTBOX_API bool nestbox_world_raycast_any(const nestbox_world* world, const nestbox_ray* ray,
                                           const nestbox_filter* filter);
/// The first hit on each body. Writes the nearest that fit, in order, and returns the full count.
NESTBOX_API size_t nestbox_world_raycast_all(const nestbox_world* world, const nestbox_ray* ray,
                                             const nestbox_filter* filter, nestbox_body_hit* hits,
                                             size_t capacity);
/// Each stretch inside each body, likewise.
NESTBOX_API size_t nestbox_world_raycast_through(const nestbox_world* world, const nestbox_ray* ray,
                                                 const nestbox_filter* filter,
                                                 nestbox_body_passage* passages, size_t capacity);
/// As nestbox_ray_from, for a hit of `incoming` under this filter.
NESTBOX_API nestbox_ray nestbox_world_ray_from(const nestbox_world* world,
                                               const nestbox_ray* incoming,
                                               const nestbox_body_hit* hit, nestbox_vec3 direction,
                                               float max_t, const nestbox_filter* filter);
NESTBOX_API bool nestbox_world_sweep(const nestbox_world* world, const nestbox_shape* mover,
                                     const nestbox_motion* motion, const nestbox_filter* filter,
                                     nestbox_body_hit* hit);
/// The first hit on each body. Writes the nearest that fit, in order, and returns the full count.
NESTBOX_API size_t nestbox_world_sweep_all(const nestbox_world* world, const nestbox_shape* mover,
                                           const nestbox_motion* motion,
                                           const nestbox_filter* filter, nestbox_body_hit* hits,
                                           size_t capacity);

/// A batch writes a hit for each query, with no body and an infinite t for a miss, and returns how
/// many hit. `filter_count` is 0 for the default filter, 1 for one that all share, or `count`.
/// With any other, all miss.
NESTBOX_API size_t nestbox_world_raycast_batch(const nestbox_world* world, const nestbox_ray* rays,
                                               size_t count, const nestbox_filter* filters,
                                               size_t filter_count, nestbox_body_hit* hits);
NESTBOX_API size_t nestbox_world_sweep_batch(const nestbox_world* world,
                                             const nestbox_shape* movers,
                                             const nestbox_motion* motions, size_t count,
                                             const nestbox_filter* filters, size_t filter_count,
                                             nestbox_body_hit* hits);

/// Writes the lowest ids that fit, in order, and returns the full count.
NESTBOX_API size_t nestbox_world_overlaps(const nestbox_world* world, const nestbox_shape* shape,
                                          const nestbox_filter* filter, nestbox_body_id* bodies,
                                          size_t capacity);
/// The nearest body that is no farther than `max_distance`, which may be INFINITY.
NESTBOX_API bool nestbox_world_closest(const nestbox_world* world, const nestbox_shape* shape,
                                       float max_distance, const nestbox_filter* filter,
                                       nestbox_body_gap* gap);
/// As nestbox_contacts, for each surface of each body.
NESTBOX_API size_t nestbox_world_contacts(const nestbox_world* world, const nestbox_shape* shape,
                                          float margin, const nestbox_filter* filter,
                                          nestbox_body_penetration* contacts, size_t capacity);
/// One short translation that frees the shape from all bodies. False if it overlaps none.
NESTBOX_API bool nestbox_world_push_out(const nestbox_world* world, const nestbox_shape* shape,
                                        const nestbox_filter* filter, nestbox_vec3* push);

/// Writes for each set the place of the first pair that is within `margin`, or NESTBOX_NO_PAIR.
/// No body moves. Returns how many sets have such a pair. It needs its output.
NESTBOX_API size_t nestbox_world_check_poses(const nestbox_world* world,
                                             const nestbox_pose_sets* sets, float margin,
                                             uint32_t* first_pairs);
/// Likewise the nearest pair, or NESTBOX_NO_PAIR and an infinite distance.
NESTBOX_API size_t nestbox_world_pose_distances(const nestbox_world* world,
                                                const nestbox_pose_sets* sets, float max_distance,
                                                nestbox_pair_gap* nearest);

// NOLINTEND(readability-identifier-naming)
#ifdef __cplusplus
}
#endif
