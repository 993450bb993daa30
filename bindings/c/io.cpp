#include <nestbox/io.hpp>

#include "meshes.hpp"
#include "scene.hpp"

namespace nestbox::c_api {
namespace {

std::filesystem::path from_utf8(std::string_view path) {
  return std::u8string(path.begin(), path.end());
}

}  // namespace

extern "C" {

NESTBOX_API nestbox_mesh* nestbox_read_mesh(const char* path, nestbox_error* error) {
  return guarded(error, [&]() -> Result<nestbox_mesh*> {
    if (path == nullptr) return invalid("the path is null");
    return new_handle<nestbox_mesh>(read_mesh(from_utf8(path)));
  });
}

NESTBOX_API nestbox_scene* nestbox_read_scene(const char* path,
                                              const nestbox_scene_options* options,
                                              nestbox_error* error) {
  return guarded(error, [&]() -> Result<nestbox_scene*> {
    if (path == nullptr) return invalid("the path is null");
    auto scene = read_scene(from_utf8(path), {.still = options != nullptr && options->still});
    if (!scene) return scene.error();
    return new_scene(*std::move(scene));
  });
}

NESTBOX_API nestbox_model* nestbox_read_collider(const char* path, nestbox_error* error) {
  return guarded(error, [&]() -> Result<nestbox_model*> {
    if (path == nullptr) return invalid("the path is null");
    const Result<Collider> collider = read_collider(from_utf8(path));
    if (!collider) return collider.error();
    return new_handle<nestbox_model, Model>(collider->model);
  });
}

}  // extern "C"
}  // namespace nestbox::c_api
