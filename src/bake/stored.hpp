// From fits in unit space to parts in the model's, stored as floats, and back.
#pragma once

#include <nestbox/parts.hpp>

#include "bake/seal.hpp"

namespace nestbox::detail::baking {

/// Parts that hold all that the sealed ones must, the largest first, and each twin after its own.
/// Fails if a size does not fit a float.
Result<std::vector<Part>> stored_parts(const UnitMesh&, const Sealed&, std::size_t hull_vertices);

/// The parts must be valid.
std::vector<Fit> fits_of(const UnitMesh&, std::span<const Part>);
/// In the part's own space.
Fit fit_of(const Part&);

}  // namespace nestbox::detail::baking
