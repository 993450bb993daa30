#include <climits>
#include <nestbox/bake_scene.hpp>

#include "math/strided.hpp"
#include "parts.hpp"
#include "scene.hpp"
#include "scene_collider.hpp"

namespace nestbox::c_api {
namespace {

int count_or(std::uint32_t count, int usual) {
  return count != 0 ? static_cast<int>(std::min<std::uint32_t>(count, INT_MAX)) : usual;
}

template <class Options>
std::function<bool(float)> progress_of(const Options& options) {
  return [options](float done) {
    return options.progress == nullptr || options.progress(options.context, done);
  };
}

Result<PartOptions> part_options_of(const nestbox_part_options* options) {
  const nestbox_part_options given = options != nullptr ? *options : nestbox_part_options{};
  static_assert(NESTBOX_MIRROR_X == static_cast<int>(Mirror::x) &&
                NESTBOX_MIRROR_Y == static_cast<int>(Mirror::y) &&
                NESTBOX_MIRROR_Z == static_cast<int>(Mirror::z));
  if (given.shapes >= 2 * NESTBOX_PART_HULL)
    return invalid("shapes must be made of NESTBOX_PART_ constants");
  if (given.mirror > NESTBOX_MIRROR_Z) return invalid("mirror must be a NESTBOX_MIRROR_ constant");
  const auto has = [&given](std::uint32_t kind) { return (given.shapes & kind) != 0; };
  const PartOptions usual;
  return PartOptions{
      .shapes = {has(NESTBOX_PART_BOX), has(NESTBOX_PART_SPHERE), has(NESTBOX_PART_CAPSULE),
                 has(NESTBOX_PART_CYLINDER), has(NESTBOX_PART_HULL)},
      .max_parts = count_or(given.max_parts, usual.max_parts),
      .hull_vertices = count_or(given.hull_vertices, usual.hull_vertices),
      .hollow = given.hollow,
      .mirror = static_cast<Mirror>(given.mirror),
      .tolerance = given.tolerance,
      .progress = progress_of(given)};
}

Result<bool> deliver_score(const Result<BoxScore>& found, nestbox_box_score* score) {
  if (!found) return found.error();
  const Hole hole = found->hole.value_or(Hole{.triangle = no_part});
  if (score != nullptr) {
    *score = {found->coverage,         found->phantom_hits, found->slack,
              found->hole.has_value(), hole.triangle,       to_c(hole.point)};
  }
  return true;
}

}  // namespace

extern "C" {

NESTBOX_API bool nestbox_fit_box(const float* points, size_t count, size_t stride,
                                 const nestbox_vec3* up, nestbox_box* box, nestbox_error* error) {
  return guarded(error, [&]() -> Result<bool> {
    const auto given = positions(points, count, stride);
    if (!given) return given.error();
    const std::vector<Vec3> packed = detail::elements(*given);
    const Result<Box> fitted =
        up != nullptr ? fit_upright_box(packed, to_cpp(*up)) : fit_box(packed);
    if (!fitted) return fitted.error();
    return deliver(fitted, box);
  });
}

NESTBOX_API nestbox_mesh* nestbox_convex_hull(const float* points, size_t count, size_t stride,
                                              uint32_t max_vertices, nestbox_error* error) {
  return guarded(error, [&]() -> Result<nestbox_mesh*> {
    const auto given = positions(points, count, stride);
    if (!given) return given.error();
    const std::vector<Vec3> packed = detail::elements(*given);
    const Result<Hull> hull =
        max_vertices != 0 ? convex_hull(packed, count_or(max_vertices, 0)) : convex_hull(packed);
    if (!hull) return hull.error();
    return new_handle<nestbox_mesh, Mesh>(hull->mesh);
  });
}

NESTBOX_API size_t nestbox_bake_boxes(const nestbox_mesh_view* mesh,
                                      const nestbox_bake_options* options, nestbox_box* boxes,
                                      size_t max_boxes, nestbox_error* error) {
  return guarded(error, [&]() -> Result<std::size_t> {
    const Result<Mesh> copy = mesh_of(mesh);
    if (!copy) return copy.error();
    const nestbox_bake_options given = options != nullptr ? *options : nestbox_bake_options{};
    const auto baked =
        bake_boxes(*copy, {.max_boxes = static_cast<int>(std::min<std::size_t>(max_boxes, INT_MAX)),
                           .tolerance = given.tolerance,
                           .progress = progress_of(given)});
    if (!baked) return baked.error();
    for (std::size_t i = 0; boxes != nullptr && i < baked->size(); ++i)
      boxes[i] = to_c((*baked)[i]);
    return baked->size();
  });
}

NESTBOX_API nestbox_model* nestbox_bake_parts(const nestbox_mesh_view* mesh,
                                              const nestbox_part_options* options,
                                              nestbox_error* error) {
  return guarded(error, [&]() -> Result<nestbox_model*> {
    const Result<Mesh> copy = mesh_of(mesh);
    if (!copy) return copy.error();
    const auto wanted = part_options_of(options);
    if (!wanted) return wanted.error();
    const Result<std::vector<Part>> parts = bake_parts(*copy, *wanted);
    if (!parts) return parts.error();
    return new_handle<nestbox_model>(Model::from_parts(*parts));
  });
}

NESTBOX_API bool nestbox_score_boxes(const nestbox_mesh_view* mesh, const nestbox_box* boxes,
                                     size_t count, nestbox_box_score* score, nestbox_error* error) {
  return guarded(error, [&]() -> Result<bool> {
    const Result<Mesh> copy = mesh_of(mesh);
    if (!copy) return copy.error();
    return deliver_score(score_boxes(*copy, span_of(boxes, count)), score);
  });
}

NESTBOX_API bool nestbox_score_parts(const nestbox_mesh_view* mesh, const nestbox_part* parts,
                                     size_t count, const nestbox_mesh_options* options,
                                     nestbox_box_score* score, nestbox_error* error) {
  return guarded(error, [&]() -> Result<bool> {
    const Result<Mesh> copy = mesh_of(mesh);
    if (!copy) return copy.error();
    const Result<std::vector<Part>> copies = parts_of(parts, count);
    if (!copies) return copies.error();
    return deliver_score(score_parts(*copy, *copies, options_of(options)), score);
  });
}

NESTBOX_API nestbox_scene_collider* nestbox_bake_per_node(const nestbox_scene* scene,
                                                          const nestbox_part_options* options,
                                                          nestbox_error* error) {
  return guarded(error, [&]() -> Result<nestbox_scene_collider*> {
    if (scene == nullptr) return invalid("the scene is null");
    const auto wanted = part_options_of(options);
    if (!wanted) return wanted.error();
    return new_handle<nestbox_scene_collider>(bake_per_node(scene->scene, *wanted));
  });
}

NESTBOX_API nestbox_scene_collider* nestbox_bake_animated(const nestbox_scene* scene,
                                                          const nestbox_part_options* options,
                                                          const size_t* clips, size_t clip_count,
                                                          nestbox_error* error) {
  return guarded(error, [&]() -> Result<nestbox_scene_collider*> {
    if (scene == nullptr) return invalid("the scene is null");
    if (clips == nullptr && clip_count != 0) return invalid("the clips are null");
    const auto wanted = part_options_of(options);
    if (!wanted) return wanted.error();
    return new_handle<nestbox_scene_collider>(
        bake_animated(scene->scene, *wanted, {clips, clip_count}));
  });
}

NESTBOX_API bool nestbox_score_animated(const nestbox_scene* scene,
                                        const nestbox_scene_collider* collider, const size_t* clips,
                                        size_t clip_count, nestbox_animated_score* score,
                                        nestbox_error* error) {
  return guarded(error, [&]() -> Result<bool> {
    if (scene == nullptr) return invalid("the scene is null");
    if (collider == nullptr) return invalid("the collider is null");
    if (clips == nullptr && clip_count != 0) return invalid("the clips are null");
    const auto found = score_animated(scene->scene, collider->collider, {clips, clip_count});
    if (!found) return found.error();
    const Hole hole = found->hole.value_or(Hole{.triangle = no_part});
    if (score != nullptr) {
      *score = {found->phantom_hits, found->poses,     found->poses_with_holes,
                hole.triangle,       to_c(hole.point), found->clip.value_or(SIZE_MAX),
                found->time};
    }
    return true;
  });
}

}  // extern "C"
}  // namespace nestbox::c_api
