// What the bake module needs beside the C API: progress that reaches JavaScript, and exports.
#include <emscripten.h>
#include <nestbox/nestbox.h>

#include <nestbox/colliders.hpp>

#include "errors.hpp"
#include "meshes.hpp"

// clang-format off
EM_JS(bool, tell_script, (float done), { return Module["callback"](done); })
// clang-format on

extern "C" decltype(nestbox_part_options::progress) nestbox_js_progress() {
  return [](void*, float done) { return tell_script(done); };
}

/// `visible` is the mesh that the parts stand for, or null.
extern "C" bool nestbox_js_write_collider(const char* path, const nestbox_model* parts,
                                          const nestbox_mesh_view* visible, bool unreal,
                                          nestbox_error* error) {
  using namespace nestbox;
  return c_api::guarded(error, [&]() -> Result<bool> {
    const Result<Mesh> mesh = visible != nullptr ? c_api::mesh_of(visible) : Mesh{};
    if (!mesh) return mesh.error();
    const Result<void> written = write_collider(path, {parts->model, mesh->triangles.size()},
                                                {.visible_mesh = *mesh, .unreal = unreal});
    if (!written) return written.error();
    return true;
  });
}
