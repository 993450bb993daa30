// The winding number: how many times a mesh wraps around a point.
#pragma once

#include "model/model_data.hpp"

namespace nestbox::detail {

/// One half, plus the error of the estimate for open meshes. Beside a loose sheet, such as a fin,
/// the true number comes ever nearer to one half, and must not be taken for inside.
inline constexpr float barely_inside = 0.55F;
inline constexpr float clearly_inside = 0.72F, clearly_outside = 0.35F;

/// Exact for a closed mesh, and within a few hundredths for an open one.
float winding_number(const ModelData&, const Interior&, const Double3& point);

}  // namespace nestbox::detail
