// A sphere against a mesh, yes or no: the commonest question, with none of a pair's set-up.
#pragma once

#include "model/model_data.hpp"

namespace nestbox::detail {

enum class Margin { none, touch };  // What is added to the radius.

/// Whether a triangle, once scaled, is within `radius` of `center`, which is in model space.
bool sphere_meets_triangle(const ModelData&, const Double3& scale, const Double3& center,
                           double radius, Margin);

}  // namespace nestbox::detail
