// Building a model chooses what follows from its topology: the tree's shape, the components and the
// rotation of the bound. Fitting works out what follows from where the parts are.
#pragma once

#include "model/model_data.hpp"

namespace nestbox::detail {

// These take valid input, and return a fitted model. The mesh must be welded.
ModelData build_model(const Mesh&, const MeshOptions&);
ModelData build_model(std::span<const Box>);
ModelData build_model(std::span<const Part>, Solids unpacked);
ModelData build_model(TriangleBvh over_height_field);

// These take the parts that the model was built from, wherever they are now, and do not allocate.
// They leave the Interior, the face flags and `is_convex` as they are.
void fit(ModelData&, MeshView);
void fit(ModelData&, std::span<const Box>);

}  // namespace nestbox::detail
