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

// Steps of a fit, which a model that is animated takes at each pose. They do not allocate.
void fit_extent(ModelData&, const Aabb&);
/// Makes the bound the AABB, which must be fitted.
void fit_aligned_bound(ModelData&);
Box bound_around(std::span<const Solid>, const Quat& rotation);

/// A tight box around a solid that is not on a bone.
OrientedBox box_around(const Solid&);

}  // namespace nestbox::detail
