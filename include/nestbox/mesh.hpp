// Triangles as they go in and come out. Any soup will do: open, overlapping or degenerate.
#pragma once

#include <array>
#include <cstdint>
#include <nestbox/geometry.hpp>
#include <span>
#include <vector>

namespace nestbox {

/// Three indices into a list of vertices.
using Triangle = std::array<std::uint32_t, 3>;

struct MeshView {
  std::span<const Vec3> vertices;
  std::span<const Triangle> triangles;
};

struct Mesh {
  std::vector<Vec3> vertices;
  std::vector<Triangle> triangles;

  operator MeshView() const { return {vertices, triangles}; }
};

}  // namespace nestbox
