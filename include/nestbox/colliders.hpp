// Collider files: Nestbox's own, which can be read back, and those that engines take. Link
// nestbox::io. docs/formats.md and docs/exports.md describe them.
#pragma once

#include <nestbox/export.h>

#include <cstddef>
#include <filesystem>
#include <nestbox/mesh.hpp>
#include <nestbox/model.hpp>
#include <nestbox/result.hpp>
#include <nestbox/scene.hpp>
#include <string>

namespace nestbox {

/// Each is named for its file ending, but for mjcf, which ends in .xml.
enum class ColliderFormat { json, nbx, obj, glb, tscn, urdf, mjcf };

/// The format that a file's ending, in any letter case, stands for. The error lists the endings.
NESTBOX_API Result<ColliderFormat> collider_format(const std::filesystem::path&);

struct Collider {
  Model model;
  /// How many triangles the model stands for, or 0 if that is not known.
  std::size_t faces = 0;
};

/// Reads a .json or .nbx file, with the parts of any nodes at rest, in model space. An error names
/// the file, the cause and, in a .json, the line.
NESTBOX_API Result<Collider> read_collider(const std::filesystem::path&);

/// The same with the nodes kept. Parts that have none get one that is the model's own frame.
NESTBOX_API Result<SceneCollider> read_scene_collider(const std::filesystem::path&);

struct ExportOptions {
  /// What engines call the body. Any text will do. If empty, it is the file's name.
  std::string name{};
  /// What a .glb shows beside its colliders, if anything.
  MeshView visible_mesh{};
  /// Gives a .glb Unreal's UBX_, USP_, UCP_ and UCX_ meshes in place of OMI colliders.
  bool unreal = false;
  /// A .gltf or .glb file. A .glb is then that file, whole, with each part under the node of its
  /// `index`, in place of any that were attached before. `visible_mesh` is not used.
  std::filesystem::path attach_to{};
};

/// Writes the format of the path's ending. Only .nbx takes a model of triangles. A .urdf gets a
/// file beside it for each hull. A failure leaves any earlier file whole.
NESTBOX_API Result<void> write_collider(const std::filesystem::path&, const Collider&,
                                        const ExportOptions& = {});

/// The same, with each part under its node or bone where the format can say so.
NESTBOX_API Result<void> write_scene_collider(const std::filesystem::path&, const SceneCollider&,
                                              const ExportOptions& = {});

}  // namespace nestbox
