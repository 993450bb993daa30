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

/// `magnitude` is the largest coordinate of the corners.
[[gnu::always_inline]] inline FacePlane plane_of(const Corners& corners, double magnitude) {
  const Double3 to_b = corners[1] - corners[0], to_c = corners[2] - corners[0];
  const Double3 normal = cross(to_b, to_c);
  const double area = length(normal), rounding = touch_tolerance * magnitude;
  const double least_area = least_width * rounding * largest(max(abs(to_b), abs(to_c)));
  return {normal, area > least_area ? area : 0, rounding};
}

[[gnu::always_inline]] inline FacePlane plane_through(const Corners& c) {
  return plane_of(c, largest(max(max(abs(c[0]), abs(c[1])), abs(c[2]))));
}

/// 1 or 0, for the front and the back of `plane`. `to_apex` leads from the shared edge to the
/// other's third corner, and they agree if they run that edge in opposite directions.
[[gnu::always_inline]] inline std::pair<unsigned, unsigned> internal_sides(const FacePlane& plane,
                                                                           const FacePlane& other,
                                                                           const Double3& to_apex,
                                                                           bool agrees) {
  const double volume = dot(plane.normal, to_apex);
  // Moving a corner changes the volume of the four by the area of the face across from it.
  const double noise = std::max(plane.rounding, other.rounding) * (plane.area + other.area);
  // A neighbor in the same plane may also lie folded back over this one, as a duplicate does.
  const bool goes_on = (dot(plane.normal, other.normal) > 0) == agrees;
  const double least_rise = noise * (1 - 2 * int{goes_on});
  return {volume > least_rise, -volume > least_rise};
}

std::vector<FacePlane> planes_of(const Mesh& mesh) {
  std::vector<float> magnitudes(mesh.vertices.size());
  std::ranges::transform(mesh.vertices, magnitudes.begin(), [](const Vec3& v) {
    return std::max(std::max(std::abs(v.x), std::abs(v.y)), std::abs(v.z));
  });
  std::vector<FacePlane> planes;
  planes.reserve(mesh.triangles.size());
  for (const auto& [a, b, c] : mesh.triangles) {
    planes.push_back(plane_of({mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]},
                              std::max(std::max(magnitudes[a], magnitudes[b]), magnitudes[c])));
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
      const bool agrees = adjacency.start(half) != start;
      const auto [front, back] = internal_sides(
          plane, other, Double3(mesh.vertices[adjacency.apex(half)]) - mesh.vertices[start],
          agrees);
      mark(own, front, back);
      mark(half, agrees ? front : back, agrees ? back : front);
    }
  }
  return flags;
}

FaceFlags find_internal_edges(const TriangleBvh& tree, const Adjacency& adjacency,
                              std::uint32_t part, FaceFlags flags) {
  const Corners corners = tree.triangle(tree.slot(part));
  const FacePlane plane = plane_through(corners);
  for (int edge = 0; edge < 3 && plane.area > 0; ++edge) {
    const HalfEdge own = half_edge(part, edge);
    int left = max_edge_neighbors;
    for (HalfEdge half = adjacency.next(own); half != own && left-- > 0;
         half = adjacency.next(half)) {
      const Corners beside = tree.triangle(tree.slot(part_of(half)));
      const auto corner = [&](int i) { return beside[(edge_of(half) + i) % 3]; };
      const bool agrees = adjacency.start(half) != adjacency.start(own);
      if (corner(int{agrees}) != corners[edge] || corner(int{!agrees}) != corners[(edge + 1) % 3])
        continue;
      const FacePlane other = plane_through(beside);
      if (other.area == 0) continue;
      const auto [front, back] = internal_sides(plane, other, corner(2) - corners[edge], agrees);
      flags.add_internal_edges(front << edge, back << edge);
    }
  }
  return flags;
}

FaceFlags find_internal_edges(const Corners& own, const Corners& apexes) {
  const FacePlane plane = plane_through(own);
  FaceFlags flags;
  for (int edge = 0; edge < 3 && plane.area > 0; ++edge) {
    if (std::isinf(apexes[edge].y)) continue;
    const FacePlane other = plane_through({own[(edge + 1) % 3], own[edge], apexes[edge]});
    if (other.area == 0) continue;
    const auto [front, back] = internal_sides(plane, other, apexes[edge] - own[edge], true);
    flags.add_internal_edges(front << edge, back << edge);
  }
  return flags;
}

}  // namespace nestbox::detail
