// Orients a solid mesh, so that its inside is behind its faces.
//
// First the triangles are made to agree with their neighbors. Then whatever is inside out is turned
// over: a shell whose volume is negative, and that has a clearly negative winding number in front
// of it. The wall of a cavity has a negative volume too, but 0 in front.
#pragma once

#include "model/adjacency.hpp"
#include "model/model_data.hpp"

namespace nestbox::detail {

/// `model` must have been fitted. Marks the flipped faces in its flags, and leaves its triangles as
/// they are.
Winding orient(ModelData& model, const Mesh&, const Adjacency&);

}  // namespace nestbox::detail
