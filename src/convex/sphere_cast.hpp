// A moving sphere against a triangle, in closed form.
#pragma once

#include "convex/cast.hpp"

namespace nestbox::detail {

/// Where the sphere first touches the triangle on the whole line along `path`, so t may be
/// negative.
std::optional<CastHit> cast_sphere(const Double3& center, double radius, const Double3& path,
                                   const Corners& triangle);

}  // namespace nestbox::detail
