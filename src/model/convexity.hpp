// Whether a mesh is convex, by the test of Mehlhorn and others (1999): every edge is convex, a
// center lies behind every face, and the surface wraps around that center once.
#pragma once

#include "model/adjacency.hpp"
#include "model/model_data.hpp"

namespace nestbox::detail {

/// Room for the test of a mesh, which then allocates nothing.
struct ConvexityScratch {
  std::vector<bool> is_on_face, seen;
  std::vector<std::uint32_t> facet;

  ConvexityScratch() = default;
  explicit ConvexityScratch(MeshView mesh)
      : is_on_face(mesh.vertices.size()),
        seen(mesh.triangles.size()),
        facet(mesh.triangles.size()) {}
};

/// A first test, which needs no center and soon fails for most meshes: at each triangle, the
/// surface bends to one side only.
bool has_no_saddle(const ModelData&, std::span<const Triangle> welded);

/// To within the touch tolerance. It errs toward false: for a mesh with duplicate faces, or with
/// slivers or curves so fine that rounding hides which way they bend. The model must be complete
/// but for `is_convex`.
bool is_convex_solid(const ModelData&, MeshView, const Adjacency&, ConvexityScratch&);

}  // namespace nestbox::detail
