#include "meshes.hpp"
#include "parts.hpp"
#include "shapes.hpp"

namespace nestbox::c_api {
extern "C" {

NESTBOX_API nestbox_mesh_view nestbox_mesh_get_view(const nestbox_mesh* mesh) {
  return mesh != nullptr ? view_of(mesh->mesh) : nestbox_mesh_view{};
}

NESTBOX_API void nestbox_mesh_destroy(nestbox_mesh* mesh) { delete mesh; }

NESTBOX_API nestbox_model* nestbox_model_from_mesh(const nestbox_mesh_view* mesh,
                                                   const nestbox_mesh_options* options,
                                                   nestbox_error* error) {
  return guarded(error, [&]() -> Result<nestbox_model*> {
    const Result<Mesh> copy = mesh_of(mesh);
    if (!copy) return copy.error();
    return new_handle<nestbox_model>(Model::from_mesh(*copy, options_of(options)));
  });
}

NESTBOX_API nestbox_model* nestbox_model_from_boxes(const nestbox_box* boxes, size_t count,
                                                    nestbox_error* error) {
  return guarded(
      error, [&] { return new_handle<nestbox_model>(Model::from_boxes(span_of(boxes, count))); });
}

NESTBOX_API nestbox_model* nestbox_model_from_parts(const nestbox_part* parts, size_t count,
                                                    nestbox_error* error) {
  return guarded(error, [&]() -> Result<nestbox_model*> {
    const Result<std::vector<Part>> copies = parts_of(parts, count);
    if (!copies) return copies.error();
    return new_handle<nestbox_model>(Model::from_parts(*copies));
  });
}

NESTBOX_API nestbox_model* nestbox_model_from_heights(const float* heights, size_t count,
                                                      uint32_t columns, nestbox_error* error) {
  return guarded(error, [&]() -> Result<nestbox_model*> {
    if (heights == nullptr) return invalid("the heights are null");
    return new_handle<nestbox_model>(Model::from_heights({heights, count}, columns));
  });
}

NESTBOX_API nestbox_model* nestbox_model_from_bytes(const void* bytes, size_t size,
                                                    nestbox_error* error) {
  return guarded(error, [&]() -> Result<nestbox_model*> {
    if (bytes == nullptr) return invalid("the bytes are null");
    return new_handle<nestbox_model>(
        Model::from_bytes({static_cast<const std::byte*>(bytes), size}));
  });
}

NESTBOX_API void nestbox_model_destroy(nestbox_model* model) { delete model; }

NESTBOX_API size_t nestbox_model_to_bytes(const nestbox_model* model, void* bytes, size_t capacity,
                                          nestbox_error* error) {
  return guarded(error, [&]() -> Result<std::size_t> {
    if (model == nullptr) return invalid("the model is null");
    const std::vector<std::byte> contents = model->model.to_bytes();
    if (bytes == nullptr) return contents.size();
    if (contents.size() > capacity)
      return invalid("the model needs " + std::to_string(contents.size()) +
                     " bytes, and the buffer has " + std::to_string(capacity));
    std::memcpy(bytes, contents.data(), contents.size());
    return contents.size();
  });
}

NESTBOX_API nestbox_box nestbox_model_bound(const nestbox_model* model) {
  return to_c(model != nullptr ? model->model.bound() : invalid_box);
}

NESTBOX_API size_t nestbox_model_parts(const nestbox_model* model, nestbox_part* parts,
                                       size_t capacity) {
  if (model == nullptr) return 0;
  const std::span<const Part> all = model->model.parts();
  for (std::size_t i = 0; parts != nullptr && i < std::min(all.size(), capacity); ++i)
    parts[i] = std::visit([](const auto& shape) { return c_part(shape); }, all[i]);
  return all.size();
}

NESTBOX_API size_t nestbox_model_boxes(const nestbox_model* model, nestbox_box* boxes,
                                       size_t capacity) {
  if (model == nullptr) return 0;
  const std::span<const Box> all = model->model.boxes();
  for (std::size_t i = 0; boxes != nullptr && i < std::min(all.size(), capacity); ++i)
    boxes[i] = to_c(all[i]);
  return all.size();
}

NESTBOX_API nestbox_mesh* nestbox_model_mesh(const nestbox_model* model, nestbox_error* error) {
  return guarded(error, [&]() -> Result<nestbox_mesh*> {
    if (model == nullptr) return invalid("the model is null");
    return new_handle<nestbox_mesh, Mesh>(model->model.mesh());
  });
}

NESTBOX_API bool nestbox_model_triangle(const nestbox_model* model, uint32_t part,
                                        nestbox_vec3* corners) {
  const auto triangle = model != nullptr ? model->model.triangle(part) : std::nullopt;
  for (int i = 0; triangle && corners != nullptr && i < 3; ++i) corners[i] = to_c((*triangle)[i]);
  return triangle.has_value();
}

NESTBOX_API bool nestbox_model_has_inside(const nestbox_model* model) {
  return model != nullptr && model->model.has_inside();
}

}  // extern "C"
}  // namespace nestbox::c_api
