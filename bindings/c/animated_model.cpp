#include "animated_model.hpp"

#include "parts.hpp"
#include "shapes.hpp"

namespace nestbox::c_api {
extern "C" {

NESTBOX_API nestbox_animated_model* nestbox_animated_model_from_parts(const nestbox_part* parts,
                                                                      const uint32_t* bone_of_part,
                                                                      size_t count,
                                                                      nestbox_error* error) {
  return guarded(error, [&]() -> Result<nestbox_animated_model*> {
    if (bone_of_part == nullptr && count != 0) return invalid("the bones of the parts are null");
    const Result<std::vector<Part>> copies = parts_of(parts, count);
    if (!copies) return copies.error();
    return new_handle<nestbox_animated_model>(
        AnimatedModel::from_parts(*copies, {bone_of_part, copies->size()}));
  });
}

NESTBOX_API nestbox_animated_model* nestbox_animated_model_from_mesh(
    const nestbox_mesh_view* mesh, const nestbox_mesh_options* options, nestbox_error* error) {
  return guarded(error, [&]() -> Result<nestbox_animated_model*> {
    const Result<Mesh> copy = mesh_of(mesh);
    if (!copy) return copy.error();
    return new_handle<nestbox_animated_model>(AnimatedModel::from_mesh(*copy, options_of(options)));
  });
}

NESTBOX_API nestbox_animated_model* nestbox_animated_model_clone(
    const nestbox_animated_model* model, nestbox_error* error) {
  return guarded(error, [&]() -> Result<nestbox_animated_model*> {
    if (model == nullptr) return invalid("the model is null");
    return new nestbox_animated_model(*model);
  });
}

NESTBOX_API void nestbox_animated_model_destroy(nestbox_animated_model* model) { delete model; }

NESTBOX_API bool nestbox_animated_model_set_bones(nestbox_animated_model* model, const float* bones,
                                                  size_t bone_count) {
  return model != nullptr && model->model.set_bones(bones_of(bones, bone_count));
}

NESTBOX_API bool nestbox_animated_model_set_vertices(nestbox_animated_model* model,
                                                     const void* vertices, size_t vertex_count,
                                                     size_t vertex_stride) {
  return model != nullptr &&
         model->model.set_vertices(vertices_of(vertices, vertex_count, vertex_stride));
}

NESTBOX_API nestbox_shape nestbox_animated_model_at(const nestbox_animated_model* model,
                                                    const nestbox_transform* transform) {
  return model != nullptr ? pack(model->model.at(or_default(transform))) : nestbox_shape{};
}

}  // extern "C"
}  // namespace nestbox::c_api
