#include <nestbox/io.hpp>

#include "meshes.hpp"
#include "scene.hpp"
#include "scene_collider.hpp"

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

NESTBOX_API nestbox_scene_collider* nestbox_read_scene_collider(const char* path,
                                                                nestbox_error* error) {
  return guarded(error, [&]() -> Result<nestbox_scene_collider*> {
    if (path == nullptr) return invalid("the path is null");
    return new_handle<nestbox_scene_collider>(read_scene_collider(from_utf8(path)));
  });
}

NESTBOX_API bool nestbox_write_scene_collider(const char* path,
                                              const nestbox_scene_collider* collider,
                                              const nestbox_export_options* options,
                                              nestbox_error* error) {
  return guarded(error, [&]() -> Result<bool> {
    if (path == nullptr) return invalid("the path is null");
    if (collider == nullptr) return invalid("the collider is null");
    const nestbox_export_options given = options != nullptr ? *options : nestbox_export_options{};
    const Result<Mesh> mesh = given.visible_mesh != nullptr ? mesh_of(given.visible_mesh) : Mesh{};
    if (!mesh) return mesh.error();
    const Result<void> written =
        write_scene_collider(from_utf8(path), collider->collider,
                             {given.name != nullptr ? given.name : "", *mesh, given.unreal,
                              from_utf8(given.attach_to != nullptr ? given.attach_to : "")});
    if (!written) return written.error();
    return true;
  });
}

}  // extern "C"
}  // namespace nestbox::c_api
