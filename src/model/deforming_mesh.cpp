#include "model/deforming_mesh.hpp"

#include <algorithm>

#include "math/strided.hpp"
#include "model/build.hpp"
#include "model/topology.hpp"

namespace nestbox::detail {
namespace {

std::shared_ptr<const RestTopology> build_at_rest(ModelData& model, MeshView mesh,
                                                  const MeshOptions& options) {
  Mesh joined = welded(mesh);
  MeshOptions bare = options;
  bare.hollow = true;  // DeformingInterior makes the inside.
  model = build_model(joined, bare);
  model.hollow = options.hollow || options.one_sided;
  std::ranges::fill(model.flags, FaceFlags{});
  return std::make_shared<RestTopology>(mesh, std::move(joined), model, !model.hollow);
}

std::vector<Vec3> used_vertices_of(MeshView mesh, const RestTopology& rest) {
  std::vector<Vec3> vertices(mesh.vertices.size() + 1);
  for (const std::uint32_t vertex : rest.used) vertices[vertex] = mesh.vertices[vertex];
  return vertices;
}

}  // namespace

DeformingMesh::DeformingMesh(ModelData& model, MeshView given, const MeshOptions& options)
    : rest_(build_at_rest(model, given, options)),
      vertices_(used_vertices_of(given, *rest_)),
      refit_(model.triangles, mesh()),
      idle_anchors_(std::vector<PartSlot>(rest_->torn.anchored.size())) {
  model.adjacency = {rest_, &rest_->adjacency};
  if (!model.hollow) interior_.emplace(model, *rest_);
  if (rest_->may_be_convex) {
    welded_vertices_ = rest_->welded.vertices;
    scratch_ = ConvexityScratch(rest_->welded);
    hill_climb_ = std::make_shared<HillClimb>(rest_->welded, rest_->flips);
  }
  fit(model, /*has_new_slots=*/true);
}

MeshView DeformingMesh::mesh() const {
  return {std::span(vertices_).first(rest_->vertex_count), rest_->triangles};
}

void DeformingMesh::stop_sharing(ModelData& model) {
  if (hill_climb_) hill_climb_ = std::make_shared<HillClimb>(*hill_climb_);
  if (model.hill_climb) model.hill_climb = hill_climb_;
}

bool DeformingMesh::set_vertices(ModelData& model, Strided<Vec3> vertices) {
  if (vertices.count != rest_->vertex_count || vertices.first == nullptr) return false;
  if (vertices.stride == sizeof(Vec3) && rest_->used.size() == vertices.count) {
    std::memcpy(vertices_.data(), vertices.first, vertices.count * sizeof(Vec3));
  } else {
    for (const std::uint32_t vertex : rest_->used) vertices_[vertex] = element(vertices, vertex);
  }
  const auto* const bytes = reinterpret_cast<const std::byte*>(vertices_.data());
  unsigned is_in_range = all_lanes;
  for (std::size_t at = 0; at < vertices.count * sizeof(Vec3); at += sizeof(Float4))
    is_in_range &= abs(load4(bytes + at)) <= static_cast<float>(largest_model_coordinate);
  if (is_in_range != all_lanes) return false;

  fit(model, refit_.refit(model.triangles, mesh()));
  return true;
}

void DeformingMesh::fit(ModelData& model, bool has_new_slots) {
  const TriangleBvh& tree = model.triangles;
  fit_extent(model, tree.bounds);
  fit_aligned_bound(model);

  const bool is_torn = std::ranges::any_of(
      rest_->twins, [&](const auto& twins) { return vertices_[twins[0]] != vertices_[twins[1]]; });
  if (is_torn != is_torn_) std::swap(model.anchors, idle_anchors_);
  const bool has_changed = has_new_slots || is_torn != is_torn_;
  is_torn_ = is_torn;
  const RestTopology::Surface& surface = is_torn ? rest_->torn : rest_->whole;
  if (has_changed)
    model.anchors.move_to([&](std::size_t i) { return tree.slot(surface.anchored[i]); });
  model.anchors.fit([&](PartSlot slot) { return centroid(tree.triangle(slot)); });

  if (interior_) interior_->refit(model, *rest_, surface, mesh(), has_changed);
  if (hill_climb_) fit_convexity(model);
}

void DeformingMesh::fit_convexity(ModelData& model) {
  model.is_convex = !is_torn_ && model.interior && has_no_saddle(model, rest_->welded.triangles);
  if (model.is_convex) {
    std::ranges::transform(rest_->first, welded_vertices_.begin(),
                           [&](std::uint32_t vertex) { return vertices_[vertex]; });
    model.is_convex = is_convex_solid(model, {welded_vertices_, rest_->welded.triangles},
                                      rest_->adjacency, scratch_);
  }
  if (model.is_convex) hill_climb_->move_to(welded_vertices_);
  model.hill_climb = model.is_convex ? hill_climb_ : nullptr;
}

}  // namespace nestbox::detail
