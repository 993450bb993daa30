#include <climits>
#include <nestbox/bake.hpp>

#include "math/strided.hpp"
#include "meshes.hpp"

namespace nestbox::c_api {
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

NESTBOX_API size_t nestbox_bake_boxes(const nestbox_mesh_view* mesh,
                                      const nestbox_bake_options* options, nestbox_box* boxes,
                                      size_t max_boxes, nestbox_error* error) {
  return guarded(error, [&]() -> Result<std::size_t> {
    const Result<Mesh> copy = mesh_of(mesh);
    if (!copy) return copy.error();
    const nestbox_bake_options given = options != nullptr ? *options : nestbox_bake_options{};
    const auto baked = bake_boxes(
        *copy, {.max_boxes = static_cast<int>(std::min<std::size_t>(max_boxes, INT_MAX)),
                .tolerance = given.tolerance,
                .progress = [&](float done) {
                  return given.progress == nullptr || given.progress(given.context, done);
                }});
    if (!baked) return baked.error();
    for (std::size_t i = 0; boxes != nullptr && i < baked->size(); ++i)
      boxes[i] = to_c((*baked)[i]);
    return baked->size();
  });
}

NESTBOX_API bool nestbox_score_boxes(const nestbox_mesh_view* mesh, const nestbox_box* boxes,
                                     size_t count, nestbox_box_score* score, nestbox_error* error) {
  return guarded(error, [&]() -> Result<bool> {
    const Result<Mesh> copy = mesh_of(mesh);
    if (!copy) return copy.error();
    const Result<BoxScore> found = score_boxes(*copy, span_of(boxes, count));
    if (!found) return found.error();
    const Hole hole = found->hole.value_or(Hole{.triangle = no_part});
    if (score != nullptr) {
      *score = {found->coverage,         found->phantom_hits, found->slack,
                found->hole.has_value(), hole.triangle,       to_c(hole.point)};
    }
    return true;
  });
}

}  // extern "C"
}  // namespace nestbox::c_api
