// A moving ball against a triangle, in closed form.
#pragma once

#include "query/convex/separation.hpp"

namespace nestbox::detail {

/// Where the ball first touches the triangle on the whole line along `path`, so t may be negative.
std::optional<Landing> first_on_line(const Double3& center, double radius, const Double3& path,
                                     const Corners& triangle);

}  // namespace nestbox::detail
