#include "model/internal_edges.hpp"

#include "math/tolerances.hpp"
#include "math/vector.hpp"

namespace nestbox::detail {
namespace {

/// A triangle that is narrower than this many roundings has no plane to speak of.
constexpr double least_width = 4;

struct FacePlane {
  Double3 normal;
  double area = 0;      // The length of the normal, or 0 if the triangle is degenerate.
  double rounding = 0;  // How far that can have moved its corners.
};

std::vector<FacePlane> planes_of(const Mesh& mesh) {
  std::vector<float> magnitudes(mesh.vertices.size());
  std::ranges::transform(mesh.vertices, magnitudes.begin(), [](const Vec3& v) {
    return std::max(std::max(std::abs(v.x), std::abs(v.y)), std::abs(v.z));
  });
  std::vector<FacePlane> planes;
  planes.reserve(mesh.triangles.size());
  for (const auto& [a, b, c] : mesh.triangles) {
    const Double3 corner = mesh.vertices[a];
    const Double3 to_b = mesh.vertices[b] - corner, to_c = mesh.vertices[c] - corner;
    const Double3 normal = cross(to_b, to_c);
    const double area = length(normal);
    const double rounding =
        touch_tolerance * std::max(std::max(magnitudes[a], magnitudes[b]), magnitudes[c]);
    const double least_area = least_width * rounding * largest(max(abs(to_b), abs(to_c)));
    planes.push_back({normal, area > least_area ? area : 0, rounding});
  }
  return planes;
}

/// All but the last half-edge of each cycle.
std::vector<HalfEdge> with_later_neighbors(const Mesh& mesh, const Adjacency& adjacency) {
  std::vector<HalfEdge> halves(3 * mesh.triangles.size());
  std::size_t count = 0;
  for (std::uint32_t part = 0; part < mesh.triangles.size(); ++part) {
    for (int edge = 0; edge < 3; ++edge) {
      const HalfEdge half = halves[count] = half_edge(part, edge);
      count += std::size_t{adjacency.next(half) > half};  // A branch would be a coin toss.
    }
  }
  halves.resize(count);
  return halves;
}

}  // namespace

std::vector<FaceFlags> find_internal_edges(const Mesh& mesh, const Adjacency& adjacency) {
  const std::vector<FacePlane> planes = planes_of(mesh);
  std::vector<FaceFlags> flags(mesh.triangles.size());
  const auto mark = [&](HalfEdge half, unsigned front, unsigned back) {
    flags[part_of(half)].add_internal_edges(front << edge_of(half), back << edge_of(half));
  };
  for (const HalfEdge own : with_later_neighbors(mesh, adjacency)) {
    const FacePlane& plane = planes[part_of(own)];
    if (plane.area == 0) continue;
    const std::uint32_t start = adjacency.start(own);
    int left = max_edge_neighbors;
    for (HalfEdge half = adjacency.next(own); half > own && left-- > 0;
         half = adjacency.next(half)) {
      const FacePlane& other = planes[part_of(half)];
      if (other.area == 0) continue;
      const double volume =
          dot(plane.normal, Double3(mesh.vertices[adjacency.apex(half)]) - mesh.vertices[start]);
      // Moving a corner changes the volume of the four by the area of the face across from it.
      const double noise = std::max(plane.rounding, other.rounding) * (plane.area + other.area);
      const bool agrees = adjacency.start(half) != start;
      // A neighbor in the same plane may also lie folded back over this one, as a duplicate does.
      const bool goes_on = (dot(plane.normal, other.normal) > 0) == agrees;
      const double least_rise = noise * (1 - 2 * int{goes_on});
      const unsigned front = volume > least_rise, back = -volume > least_rise;
      mark(own, front, back);
      mark(half, agrees ? front : back, agrees ? back : front);
    }
  }
  return flags;
}

}  // namespace nestbox::detail
