#include "scene.hpp"

#include <algorithm>
#include <memory>

#include "meshes.hpp"

namespace nestbox::c_api {

static_assert(NESTBOX_SCENE_NONE == Scene::none &&
              NESTBOX_UP_UNKNOWN == static_cast<int>(Scene::Up::unknown) &&
              NESTBOX_UP_X == static_cast<int>(Scene::Up::x) &&
              NESTBOX_UP_Y == static_cast<int>(Scene::Up::y) &&
              NESTBOX_UP_Z == static_cast<int>(Scene::Up::z));

nestbox_scene* new_scene(Scene read) {
  auto handle = std::make_unique<nestbox_scene>(nestbox_scene{std::move(read)});
  const Scene& scene = handle->scene;
  for (const auto& [name, parent, matrix, mesh] : scene.nodes) {
    handle->nodes.push_back({name.c_str(), parent, mesh, {}});
    std::copy(matrix.begin(), matrix.end(), handle->nodes.back().matrix);
  }
  for (const std::string& name : scene.materials) handle->materials.push_back(name.c_str());
  for (const auto& [name, duration] : scene.clips)
    handle->clips.push_back({name.c_str(), duration});
  return handle.release();
}

extern "C" {

NESTBOX_API void nestbox_scene_destroy(nestbox_scene* scene) { delete scene; }

NESTBOX_API nestbox_scene_view nestbox_scene_get_view(const nestbox_scene* scene) {
  if (scene == nullptr) return {};
  nestbox_scene_view view{.mesh = view_of(scene->scene.mesh),
                          .nodes = scene->nodes.data(),
                          .node_count = scene->nodes.size(),
                          .materials = scene->materials.data(),
                          .material_count = scene->materials.size(),
                          .clips = scene->clips.data(),
                          .clip_count = scene->clips.size(),
                          .node_of_triangle = scene->scene.node_of_triangle.data(),
                          .material_of_triangle = scene->scene.material_of_triangle.data(),
                          .bone_of_vertex = scene->scene.bone_of_vertex.data(),
                          .meters_per_unit = scene->scene.meters_per_unit,
                          .up = static_cast<int>(scene->scene.up),
                          .to_y_up = {}};
  std::copy(scene->scene.to_y_up.begin(), scene->scene.to_y_up.end(), view.to_y_up);
  return view;
}

NESTBOX_API bool nestbox_scene_pose(const nestbox_scene* scene, size_t clip, float time,
                                    float* bones, size_t bone_count, nestbox_vec3* vertices,
                                    size_t vertex_count) {
  static_assert(sizeof(Matrix4) == 16 * sizeof(float) && sizeof(Vec3) == sizeof(nestbox_vec3));
  return scene != nullptr && guarded(nullptr, [&]() -> Result<bool> {
           return scene->scene.pose(
               clip, time, {reinterpret_cast<Matrix4*>(bones), bones != nullptr ? bone_count : 0},
               {reinterpret_cast<Vec3*>(vertices), vertices != nullptr ? vertex_count : 0});
         });
}

}  // extern "C"
}  // namespace nestbox::c_api
