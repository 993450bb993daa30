// From the types that engines have to those that Nestbox takes.
#pragma once

#include <nestbox/export.h>

#include <cstdint>
#include <nestbox/mesh.hpp>
#include <nestbox/result.hpp>
#include <span>

namespace nestbox {

/// The positions in a vertex buffer, and an index buffer that has three indices for each triangle.
/// Fails for a stride under 12 bytes, a count that is no multiple of 3, or an index out of range.
NESTBOX_API Result<Mesh> copy_mesh(Strided<Vec3> vertices, std::span<const std::uint16_t> indices);
NESTBOX_API Result<Mesh> copy_mesh(Strided<Vec3> vertices, std::span<const std::uint32_t> indices);

/// The pose of a 4 x 4 matrix, given as 16 numbers with the translation at 12, 13 and 14: what
/// glm::value_ptr points to. A mirror becomes a negative scale. Fails for perspective, a zero
/// scale, a number that is not finite, or shear: axes over 0.0001 radians from a right angle.
/// Scales that are within 0.01% of one size are all given that size.
NESTBOX_API Result<Transform> transform_from_matrix(const float* column_major);
NESTBOX_API Result<Transform> transform_from_matrix(const double* column_major);

}  // namespace nestbox
