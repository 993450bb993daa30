// The .json collider of docs/formats.md.
#pragma once

#include <nestbox/colliders.hpp>
#include <string>

namespace nestbox::detail {

/// Takes a file's bytes, in any encoding. An error names the line.
Result<Collider> parse_json_collider(std::string bytes);
Result<SceneCollider> parse_json_scene_collider(std::string bytes);

/// One part to a line. Plain boxes get version 1, which every release reads.
std::string print_json_collider(const Collider&);
std::string print_json_scene_collider(const SceneCollider&);

}  // namespace nestbox::detail
