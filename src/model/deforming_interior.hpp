// Keeps the inside of a solid mesh right while it deforms. Its shells stay oriented as in the first
// pose, but for those that are now inside out, as in a mirror. There is no grid of cells, which
// would cost far more than a refit: the winding number decides every point.
#pragma once

#include "bvh/moment_refit.hpp"
#include "model/rest_topology.hpp"

namespace nestbox::detail {

/// One for each copy of the model.
class DeformingInterior {
 public:
  DeformingInterior(const ModelData&, const RestTopology&);

  /// The model's tree must be fitted to the mesh. `has_changed` says that triangles have new slots,
  /// or that the surface is another one than last time. It does not allocate.
  void refit(ModelData&, const RestTopology&, const RestTopology::Surface&, MeshView,
             bool has_changed);

 private:
  void weigh(ModelData&, const RestTopology&, const RestTopology::Surface&);
  /// Returns true if any shell turns over.
  bool turn_outward(const RestTopology&, const RestTopology::Surface&);

  std::optional<Interior> idle_;  // The model's, while it has no inside.
  MomentRefit refit_;
  std::vector<FloatMoments> moments_;  // For each shell.
  std::vector<bool> is_turned_;
};

}  // namespace nestbox::detail
