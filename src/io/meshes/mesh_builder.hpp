// Gathers vertices and faces, in either order, into a mesh of triangles within the limits.
#pragma once

#include <cstddef>
#include <cstdint>
#include <nestbox/mesh.hpp>
#include <nestbox/result.hpp>
#include <span>
#include <vector>

#include "io/meshes/node_transform.hpp"

namespace nestbox::detail {

/// Triangle `i` of a strip. Every other one is turned over, so that all face the same way.
inline Triangle strip_triangle(std::span<const std::uint32_t> strip, std::size_t i) {
  return {strip[i], strip[i + 1 + i % 2], strip[i + 2 - i % 2]};
}

class MeshBuilder {
 public:
  /// Makes room for a whole mesh. The caller has checked that the file really holds that much.
  Result<void> reserve(std::uint64_t vertices, std::uint64_t triangles);

  Result<void> add_vertex(const Vec3&);

  /// A face of n corners becomes n - 2 triangles. Its vertices may be added later.
  Result<void> add_face(std::span<const std::uint32_t> corners);

  /// Adds an instance of a mesh. A mirrored one is rewound, so that its outside stays outside.
  Result<void> add_instance(MeshView, const NodeTransform&);

  [[nodiscard]] std::uint32_t vertex_count() const {
    return static_cast<std::uint32_t>(mesh_.vertices.size());
  }

  [[nodiscard]] std::size_t triangle_count() const { return mesh_.triangles.size(); }

  /// Every corner must name a vertex by now. Having no faces is an error.
  Result<Mesh> finish() &&;

 private:
  /// The triangles of a face with more than three corners. They are a fan until `finish`.
  struct Fan {
    std::uint32_t first, count;
  };

  Mesh mesh_;
  std::vector<Fan> fans_;
};

}  // namespace nestbox::detail
