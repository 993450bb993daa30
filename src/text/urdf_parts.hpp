// Parts as the collision elements of a URDF link. `urdf` is the file that they go into.
#pragma once

#include "text/engine_parts.hpp"
#include "text/replace_file.hpp"

namespace nestbox::detail {

std::string urdf_origin(const Point& position, const Quat& rotation);

/// Whole lines, indented by four spaces or more. The part must have been laid along z.
std::string urdf_collisions(const EnginePart&, const std::filesystem::path& urdf);

/// The mesh that a hull's element refers to.
/// The caller did not name this file, so it may replace only one that was written for the same
/// .urdf, which its first line tells.
Result<NewFile> urdf_hull_file(const EnginePart&, const std::filesystem::path& urdf);

}  // namespace nestbox::detail
