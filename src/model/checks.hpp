// Checks a caller's triangles and parts, with errors that name the one at fault.
#pragma once

#include "model/solids.hpp"

namespace nestbox::detail {

Result<void> check_mesh(MeshView);
/// Checks the parts, and unpacks them.
Result<Solids> solids_of(std::span<const Part>);

}  // namespace nestbox::detail
