// Whether a sphere, a capsule or a box touches a triangle of a mesh, eight at a time in float, and
// with none of the set-up of a Pair.
#pragma once

#include "model/model_data.hpp"

namespace nestbox::detail {

/// The exact test of a triangle that float is not sure of.
using Decide = FunctionRef<bool(PartSlot)>;

// `center` is the shape's, in model space.
bool meets_triangles(const Sphere&, const Instance& mesh, const Double3& center, Decide);
bool meets_triangles(const Capsule&, const Instance& mesh, const Double3& center, Decide);
bool meets_triangles(const Box&, const Instance& mesh, const Double3& center, Decide);

}  // namespace nestbox::detail
