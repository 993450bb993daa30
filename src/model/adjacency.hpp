// Edge adjacency of a welded mesh, as the radial cycle of half-edges around each edge.
#pragma once

#include <cstdint>
#include <nestbox/mesh.hpp>
#include <vector>

namespace nestbox::detail {

/// Names one edge of one triangle. Edge i runs from corner i to corner i + 1.
using HalfEdge = std::uint32_t;

constexpr HalfEdge half_edge(std::uint32_t part, int edge) { return 4 * part + edge; }
constexpr std::uint32_t part_of(HalfEdge half) { return half / 4; }
constexpr int edge_of(HalfEdge half) { return static_cast<int>(half % 4); }

/// A search around an edge stops here, so that a great many triangles on one take linear time.
inline constexpr int max_edge_neighbors = 64;

/// True if welding left the triangle with fewer than three vertices.
constexpr bool is_collapsed(const Triangle& triangle) {
  return triangle[0] == triangle[1] || triangle[1] == triangle[2] || triangle[2] == triangle[0];
}

class Adjacency {
 public:
  /// Takes linear time. The mesh must outlive this. A collapsed triangle has no neighbors.
  explicit Adjacency(const Mesh&);

  /// The next half-edge on the same edge, in a rising cycle. On a border, that is `half` itself.
  [[nodiscard]] HalfEdge next(HalfEdge half) const { return next_[half]; }
  /// True if exactly two triangles share the edge.
  [[nodiscard]] bool is_manifold(HalfEdge half) const {
    return next(half) != half && next(next(half)) == half;
  }

  /// The vertex at which a half-edge starts.
  [[nodiscard]] std::uint32_t start(HalfEdge half) const {
    return triangles_[part_of(half)][edge_of(half)];
  }
  [[nodiscard]] std::uint32_t end(HalfEdge half) const {
    return triangles_[part_of(half)][(edge_of(half) + 1) % 3];
  }
  /// The vertex of its triangle that is not on it.
  [[nodiscard]] std::uint32_t apex(HalfEdge half) const {
    static constexpr std::uint8_t corners[] = {2, 0, 1};
    return triangles_[part_of(half)][corners[edge_of(half)]];
  }

 private:
  std::span<const Triangle> triangles_;
  std::vector<HalfEdge> next_;
};

}  // namespace nestbox::detail
