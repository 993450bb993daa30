// What is behind the handle of a scene collider.
#pragma once

#include <nestbox/scene.hpp>

#include "meshes.hpp"

struct nestbox_scene_collider {  // NOLINT(readability-identifier-naming)
  nestbox::SceneCollider collider;
};
