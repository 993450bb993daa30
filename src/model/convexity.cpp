#include "model/convexity.hpp"

#include <algorithm>

#include "model/topology.hpp"
#include "model/winding.hpp"

namespace nestbox::detail {
namespace {

/// The normal of a triangle, turned away from the center.
Double3 normal_away_from(const Double3& center, const Corners& corners) {
  const Double3 normal = normal_of(corners);
  return dot(normal, corners[0] - center) > 0 ? normal : -normal;
}

bool bends_toward(const Double3& center, const ModelData& model, MeshView mesh,
                  const Adjacency& adjacency, std::vector<bool>& is_on_face) {
  std::fill(is_on_face.begin(), is_on_face.end(), false);
  for (std::uint32_t part = 0; part < model.part_count; ++part) {
    if (is_collapsed(mesh.triangles[part])) continue;
    const Corners corners = corners_of(mesh, mesh.triangles[part]);
    const FaceSide inner =
        dot(normal_of(corners), center - corners[0]) > 0 ? FaceSide::front : FaceSide::back;
    if (model.face_flags(part).internal_edges(inner) != FaceFlags::all_edges) return false;
    for (int edge = 0; edge < 3; ++edge) {
      if (!adjacency.is_manifold(half_edge(part, edge))) return false;
      is_on_face[mesh.triangles[part][edge]] = true;
    }
  }
  // Otherwise a collapsed triangle may stick out as a spike.
  return std::find(is_on_face.begin(), is_on_face.end(), false) == is_on_face.end();
}

/// Many edges that are each flat to within rounding can add up to a dent. So each facet, a set of
/// triangles joined by flat edges, must lie in one plane.
bool has_plane_facets(const Double3& center, const ModelData& model, MeshView mesh,
                      const Adjacency& adjacency, ConvexityScratch& scratch) {
  std::vector<bool>& seen = scratch.seen;
  std::fill(seen.begin(), seen.end(), false);
  for (std::uint32_t first = 0; first < model.part_count; ++first) {
    if (seen[first]) continue;
    seen[first] = true;
    std::span facet = std::span(scratch.facet).first(1);
    facet[0] = first;
    for (std::size_t i = 0; i < facet.size(); ++i) {
      const FaceFlags flags = model.face_flags(facet[i]);
      for (int edge = 0; edge < 3; ++edge) {
        const std::uint32_t other = part_of(adjacency.next(half_edge(facet[i], edge)));
        if (!flags.is_flat(edge) || seen[other]) continue;
        seen[other] = true;
        facet = std::span(scratch.facet).first(facet.size() + 1);
        facet.back() = other;
      }
    }
    if (facet.size() == 1) continue;

    Double3 normal;
    for (const std::uint32_t part : facet) {
      normal += normal_away_from(center, corners_of(mesh, mesh.triangles[part]));
    }
    double low = infinity, high = -infinity;
    for (const std::uint32_t part : facet) {
      for (const std::uint32_t corner : mesh.triangles[part]) {
        const double height = dot(normal, mesh.vertices[corner] - center);
        low = std::min(low, height), high = std::max(high, height);
      }
    }
    if (high - low > model.tolerance() * length(normal)) return false;
  }
  return true;
}

}  // namespace

bool has_no_saddle(const ModelData& model, std::span<const Triangle> welded) {
  for (std::uint32_t part = 0; part < model.part_count; ++part) {
    const FaceFlags flags = model.face_flags(part);
    if (!is_collapsed(welded[part]) &&
        flags.internal_edges(FaceSide::front) != FaceFlags::all_edges &&
        flags.internal_edges(FaceSide::back) != FaceFlags::all_edges)
      return false;
  }
  return true;
}

bool is_convex_solid(const ModelData& model, MeshView mesh, const Adjacency& adjacency,
                     ConvexityScratch& scratch) {
  if (!model.interior || !model.interior->winding.closed) return false;
  Double3 sum;
  for (const Vec3& vertex : mesh.vertices) sum += vertex;
  const Double3 center = sum / static_cast<double>(mesh.vertices.size());
  return model.anchors.slots().size() == 1 &&
         bends_toward(center, model, mesh, adjacency, scratch.is_on_face) &&
         has_plane_facets(center, model, mesh, adjacency, scratch) &&
         insideness(model, model.interior->winding, center) == 1;
}

}  // namespace nestbox::detail
