// Cutting a face into triangles.
#pragma once

#include <cstdint>
#include <nestbox/mesh.hpp>
#include <nestbox/result.hpp>
#include <span>

namespace nestbox::detail {

/// Writes the n - 2 triangles that cover a face of n corners, wound as it is. The face may be
/// concave, touch itself, reach holes over bridges, and leave its plane. If it crosses itself the
/// triangles still have its outline, so a closed mesh stays closed.
Result<void> triangulate(std::span<const Vec3> vertices, std::span<const std::uint32_t> corners,
                         std::span<Triangle> triangles);

}  // namespace nestbox::detail
