// The files that other programs take, one function and one source file a format.
#pragma once

#include <nestbox/colliders.hpp>
#include <string>
#include <vector>

#include "io/colliders/engine_bodies.hpp"
#include "text/printing.hpp"
#include "text/replace_file.hpp"

namespace nestbox::detail {

/// The most that keep a capsule within the 255 triangles of a convex mesh in Unity. Such a mesh
/// stands up to 4% of the radius off its capsule.
inline constexpr std::uint32_t exported_capsule_sides = 16;
/// Such a prism stands up to 0.5% of the radius off its cylinder.
inline constexpr std::uint32_t exported_cylinder_sides = 32;

// Each takes a valid collider, and options with a name.
std::string export_obj(const SceneCollider&, const ExportOptions&);
Result<std::string> export_glb(const SceneCollider&, const ExportOptions&);
Result<std::string> attach_glb(const SceneCollider&, const ExportOptions&);
std::string export_tscn(const SceneCollider&, const ExportOptions&);
std::string export_mjcf(const SceneCollider&, const ExportOptions&);
/// Adds the files that must be written beside `path` to `hulls`.
Result<std::string> export_urdf(const SceneCollider&, const ExportOptions&,
                                const std::filesystem::path& path, std::vector<NewFile>& hulls);

}  // namespace nestbox::detail
