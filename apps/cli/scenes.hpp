// What the commands ask of a scene's nodes and clips.
#pragma once

#include <nestbox/bake_scene.hpp>
#include <optional>
#include <string>
#include <vector>

namespace nestbox::cli {

/// The clips that have these names, or else these numbers. Throws BadInput, which lists the clips.
std::vector<std::size_t> clips_named(const Scene&, const std::vector<std::string>& names,
                                     const std::string& model);

/// For a message: its name in quotes, or its number if it has none.
std::string clip_label(const Scene&, std::size_t clip);

/// True if some node of the collider says which node of a scene it follows.
bool follows_nodes(const SceneCollider&);

/// Says which of the collider's nodes is the first to have another's number in the scene, as
/// happens when a model is exported again.
std::optional<std::string> renumbered_node(const SceneCollider&, const Scene&);

/// True if some triangle follows a bone that is not itself a mesh.
bool is_skinned(const Scene&);

/// No file takes a node that flattens its parts, as a decal's may. Such a node's parts are made
/// flat themselves, and it follows the scene no more. Returns the numbers that those nodes had.
std::vector<std::uint32_t> unpin_flat_nodes(SceneCollider&);

/// As score_parts. If the parts, which are in model space, came from `on_nodes`, a gap that the
/// rounding of its matrices explains is no hole.
Result<BoxScore> score_at_rest(const Scene&, std::span<const Part>,
                               const std::optional<SceneCollider>& on_nodes, bool hollow);

/// The nodes with triangles whose names mark them as colliders for Unreal or Godot. None if the
/// scene has no other triangles.
std::vector<std::uint32_t> collision_helpers(const Scene&);
/// The start of a warning, such as: found 2 collision helpers, such as "UCX_Crate"
std::string helpers_found(const Scene&, const std::vector<std::uint32_t>& helpers);
void remove_triangles_of(Scene&, const std::vector<std::uint32_t>& nodes);

/// The parts, which are in model space, on the lowest node that has every triangle under it.
/// Nothing if there is none, or if its scale would distort them.
std::optional<SceneCollider> on_common_node(const Scene&, std::span<const Part>);

}  // namespace nestbox::cli
