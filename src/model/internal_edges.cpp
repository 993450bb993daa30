#include "model/internal_edges.hpp"

#include "math/tolerances.hpp"
#include "model/topology.hpp"

namespace nestbox::detail {
namespace {

/// Keeps the time linear where a great many triangles share one edge.
constexpr int max_edge_neighbors = 64;
/// A triangle that is narrower than this many roundings has no plane to speak of.
constexpr double least_width = 4;

/// How far rounding can have moved the corners of a triangle, and twice its area, or 0 if it is
/// degenerate.
struct FaceSize {
  double rounding, area;
};

FaceSize size_of_face(const Corners& corners) {
  const auto& [a, b, c] = corners;
  const double rounding = touch_tolerance * largest(max(max(abs(a), abs(b)), abs(c)));
  const double extent = largest(max(abs(b - a), abs(c - a)));
  const double area = length(normal_of(corners));
  return {rounding, area > least_width * rounding * extent ? area : 0};
}

}  // namespace

std::vector<FaceFlags> find_internal_edges(const Mesh& mesh, const Adjacency& adjacency) {
  std::vector<FaceSize> sizes;
  sizes.reserve(mesh.triangles.size());
  for (const Triangle& each : mesh.triangles) sizes.push_back(size_of_face(corners_of(mesh, each)));

  std::vector<FaceFlags> flags(mesh.triangles.size());
  for (std::uint32_t part = 0; part < flags.size(); ++part) {
    const FaceSize size = sizes[part];
    if (size.area == 0) continue;
    const Corners corners = corners_of(mesh, mesh.triangles[part]);
    const Double3 normal = normal_of(corners);
    unsigned front = 0, back = 0;
    const auto add_edge = [&](int edge, const Double3& from, const Double3& to) {
      const HalfEdge own = half_edge(part, edge);
      int left = max_edge_neighbors;
      for (HalfEdge half = adjacency.next(own); half != own && left-- > 0;
           half = adjacency.next(half)) {
        const FaceSize other = sizes[part_of(half)];
        if (other.area == 0) continue;
        // Moving a corner changes the volume of the four by the area of the face across from it.
        const Double3 to_apex = Double3(mesh.vertices[adjacency.apex(half)]) - from;
        const double volume = dot(normal, to_apex);
        const double noise = std::max(size.rounding, other.rounding) * (size.area + other.area);
        // A neighbor in the same plane may also lie folded back over this one, as a duplicate does.
        const bool is_flat =
            std::abs(volume) <= noise && dot(cross(to - from, to_apex), normal) < 0;
        front |= (unsigned{volume > noise} | unsigned{is_flat}) << edge;
        back |= (unsigned{volume < -noise} | unsigned{is_flat}) << edge;
      }
    };
    add_edge(0, corners[0], corners[1]);
    add_edge(1, corners[1], corners[2]);
    add_edge(2, corners[2], corners[0]);
    flags[part].add_internal_edges(FaceSide::front, front);
    flags[part].add_internal_edges(FaceSide::back, back);
  }
  return flags;
}

}  // namespace nestbox::detail
