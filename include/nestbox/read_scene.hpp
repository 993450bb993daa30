// Reading a model file with its names and its animation.
#pragma once

#include <nestbox/export.h>

#include <filesystem>
#include <nestbox/result.hpp>
#include <nestbox/scene.hpp>

namespace nestbox {

struct SceneOptions {
  /// Leaves the clips out. Then every file that read_mesh reads is read.
  bool still = false;
};

/// The triangles of read_mesh, and what the file says of them. Only glTF has skins and clips, and
/// damage to those is an error here.
NESTBOX_API Result<Scene> read_scene(const std::filesystem::path&, const SceneOptions& = {});

}  // namespace nestbox
