#include "io/meshes/mesh_builder.hpp"

#include <utility>

#include "io/meshes/limits.hpp"
#include "io/meshes/triangulate.hpp"
#include "math/vector.hpp"
#include "text/errors.hpp"

namespace nestbox::detail {

Result<void> MeshBuilder::reserve(std::uint64_t vertices, std::uint64_t triangles) {
  if (triangles > triangle_limit.most) return triangle_limit.exceeded();
  if (vertices > vertex_limit.most) return vertex_limit.exceeded();
  mesh_.vertices.reserve(vertices);
  mesh_.triangles.reserve(triangles);
  return {};
}

Result<void> MeshBuilder::add_vertex(const Vec3& vertex) {
  if (!is_finite(vertex)) return malformed("a coordinate is not a finite 32-bit number");
  if (mesh_.vertices.size() == vertex_limit.most) return vertex_limit.exceeded();
  mesh_.vertices.push_back(vertex);
  return {};
}

Result<void> MeshBuilder::add_face(std::span<const std::uint32_t> corners) {
  if (corners.size() < 3) {
    return malformed("a face needs at least 3 corners, not " + std::to_string(corners.size()));
  }
  if (corners.size() > corner_limit.most) return corner_limit.exceeded();
  const Fan fan{static_cast<std::uint32_t>(mesh_.triangles.size()),
                static_cast<std::uint32_t>(corners.size() - 2)};
  if (fan.first + fan.count > triangle_limit.most) return triangle_limit.exceeded();

  for (std::size_t i = 2; i < corners.size(); ++i) {
    mesh_.triangles.push_back({corners[0], corners[i - 1], corners[i]});
  }
  if (fan.count > 1) fans_.push_back(fan);
  return {};
}

Result<void> MeshBuilder::add_instance(MeshView mesh, const NodeTransform& transform) {
  if (mesh_.triangles.size() + mesh.triangles.size() > triangle_limit.most) {
    return triangle_limit.exceeded();
  }
  const std::uint32_t first = vertex_count();
  for (const Vec3& vertex : mesh.vertices) {
    if (auto done = add_vertex(to_vec3(transform * vertex)); !done) return done;
  }
  const bool mirrors = transform.mirrors();
  for (const auto& [a, b, c] : mesh.triangles) {
    mesh_.triangles.push_back({first + (mirrors ? c : a), first + b, first + (mirrors ? a : c)});
  }
  return {};
}

Result<Mesh> MeshBuilder::finish() && {
  if (mesh_.triangles.empty()) {
    return malformed(mesh_.vertices.empty() ? "the file has no faces"
                                            : "the file has vertices, but no faces");
  }
  std::vector<std::uint32_t> corners;
  for (const Fan& fan : fans_) {
    const auto triangles = std::span(mesh_.triangles).subspan(fan.first, fan.count);
    corners.assign({triangles[0][0], triangles[0][1]});
    for (const Triangle& triangle : triangles) corners.push_back(triangle[2]);
    if (auto done = triangulate(mesh_.vertices, corners, triangles); !done) return done.error();
  }
  return std::move(mesh_);
}

}  // namespace nestbox::detail
