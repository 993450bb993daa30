// Whether a mesh is convex, by the test of Mehlhorn and others (1999): every edge is convex, a
// center lies behind every face, and the surface wraps around that center once.
#pragma once

#include "model/adjacency.hpp"
#include "model/model_data.hpp"

namespace nestbox::detail {

/// To within the touch tolerance. It errs toward false: for a mesh with duplicate faces, or with
/// slivers or curves so fine that rounding hides which way they bend. The model must be complete
/// but for `is_convex`.
bool is_convex_solid(const ModelData&, const Mesh&, const Adjacency&);

}  // namespace nestbox::detail
