// The winding number: how many times a mesh wraps around a point.
#pragma once

#include "model/model_data.hpp"

namespace nestbox::detail {

/// `model` must have been fitted. `closed` says that its edges cancel, given the weights.
Winding make_winding(const ModelData& model, std::vector<std::int8_t> weights, bool closed);

/// Positive behind the faces. Exact for a closed mesh, and within a few hundredths for an open one.
float winding_number(const ModelData&, const Winding&, const Double3& point);

/// What the thresholds of the inside apply to. In front of open faces, a negative number is air. A
/// closed mesh gives one only where it passes through itself, which it still encloses. A closed
/// component keeps its inside where it stands in front of a sheet, which takes up to one half away.
float insideness(const ModelData&, const Winding&, const Double3& point);

/// How far off a triangle a point must be for the winding number to tell on which side it is.
inline double probe_offset(const ModelData& model, const Winding& winding) {
  return 4 * (winding.closed ? model.tolerance() : culling_pad * model.reach);
}

}  // namespace nestbox::detail
