// What is behind the scene handle.
#pragma once

#include <nestbox/nestbox.h>

#include <nestbox/scene.hpp>
#include <vector>

struct nestbox_scene {  // NOLINT(readability-identifier-naming)
  nestbox::Scene scene;
  // The same lists as C sees them. Their names point into `scene`.
  std::vector<nestbox_scene_node> nodes{};
  std::vector<const char*> materials{};
  std::vector<nestbox_scene_clip> clips{};
};

namespace nestbox::c_api {

nestbox_scene* new_scene(Scene);

}  // namespace nestbox::c_api
