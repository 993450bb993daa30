// The winding number: how many times a mesh wraps around a point.
#pragma once

#include "model/model_data.hpp"

namespace nestbox::detail {

/// Exact for a closed mesh, and within a few hundredths for an open one.
float winding_number(const ModelData&, const Interior&, const Double3& point);

}  // namespace nestbox::detail
