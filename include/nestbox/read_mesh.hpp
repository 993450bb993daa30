// Reading the triangles of a model file.
#pragma once

#include <nestbox/export.h>

#include <filesystem>
#include <nestbox/mesh.hpp>
#include <nestbox/result.hpp>

namespace nestbox {

/// All the triangles of a model, in its file's own order, units, axes and origin. The ending picks
/// the format: .obj, .gltf, .glb, .vrm, .stl, .ply, .fbx and, with Assimp, .dae, .3ds, .b3d.
///
/// The mesh has at least one triangle, finite vertices and indices in range. A damaged file is
/// never read as a smaller model: its error names the file, the place and the cause.
NESTBOX_API Result<Mesh> read_mesh(const std::filesystem::path&);

}  // namespace nestbox
