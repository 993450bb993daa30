// Keeps a mesh model up to date while its vertices move.
#pragma once

#include "bvh/mesh_refit.hpp"
#include "model/convexity.hpp"
#include "model/deforming_interior.hpp"

namespace nestbox::detail {

/// One for each copy of the model.
class DeformingMesh {
 public:
  /// Makes `model` out of a valid mesh.
  DeformingMesh(ModelData& model, MeshView, const MeshOptions&);

  bool set_vertices(ModelData&, Strided<Vec3>);
  /// After a copy of both, which has left them sharing their support function with the originals.
  void stop_sharing(ModelData&);

 private:
  [[nodiscard]] MeshView mesh() const;
  void fit(ModelData&, bool has_new_slots);
  void fit_convexity(ModelData&);

  std::shared_ptr<const RestTopology> rest_;
  std::vector<Vec3> vertices_;  // Scratch, with one to spare for MeshRefit.
  MeshRefit refit_;
  bool is_torn_ = false;
  Anchors idle_anchors_;  // Of the surface that is not in use.
  std::optional<DeformingInterior> interior_;

  // If it may be convex.
  std::vector<Vec3> welded_vertices_;
  ConvexityScratch scratch_;
  std::shared_ptr<HillClimb> hill_climb_;
};

}  // namespace nestbox::detail
