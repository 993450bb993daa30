// Hulls as engines need them. A flat one is thickened by its Minkowski sum with a short segment.
#include <map>
#include <set>

#include "io/colliders/engine_parts.hpp"
#include "math/oriented_box.hpp"
#include "math/rotation.hpp"

namespace nestbox::detail {
namespace {

/// Builds a mesh in which equal positions are one vertex, and every vertex is used.
class WeldedHull {
 public:
  void add(const Vec3& a, const Vec3& b, const Vec3& c) {
    if (a != b && b != c && c != a) mesh.triangles.push_back({index(a), index(b), index(c)});
  }

  Mesh mesh;

 private:
  std::uint32_t index(const Vec3& vertex) {
    const auto [place, is_new] =
        indices_.try_emplace({vertex.x, vertex.y, vertex.z}, mesh.vertices.size());
    if (is_new) mesh.vertices.push_back(vertex);
    return place->second;
  }

  std::map<std::array<float, 3>, std::uint32_t> indices_;
};

/// A box that is long toward the farthest vertex, and wide toward the farthest from that line. Its
/// third side is within a small factor of the hull's least width.
OrientedBox rough_box_around(const Mesh& mesh) {
  const auto farthest = [&mesh](const auto& distance) {
    Double3 best = mesh.vertices[mesh.triangles[0][0]];
    for (const Triangle& triangle : mesh.triangles) {
      for (const std::uint32_t corner : triangle) {
        if (distance(mesh.vertices[corner]) > distance(best)) best = mesh.vertices[corner];
      }
    }
    return best;
  };
  const Double3 start = mesh.vertices[mesh.triangles[0][0]];
  const Double3 along = unit_or(
      farthest([&](const Double3& v) { return length_squared(v - start); }) - start, {1, 0, 0});
  const Double3 side =
      farthest([&](const Double3& v) { return length_squared(cross(along, v - start)); }) - start;
  const Double3 across = unit_or(cross(cross(along, side), along), perpendicular(along));
  const Matrix axes{{along, across, cross(along, across)}};
  Double3 low, high;
  for (int axis = 0; axis < 3; ++axis) {
    low[axis] = dot(axes[axis], farthest([&](const Double3& v) { return -dot(axes[axis], v); }));
    high[axis] = dot(axes[axis], farthest([&](const Double3& v) { return dot(axes[axis], v); }));
  }
  return {axes * ((low + high) / 2), (high - low) / 2, axes};
}

/// Positive if the triangles are wound counterclockwise from outside.
double signed_volume(const Mesh& mesh, const Double3& middle) {
  double volume = 0;
  for (const auto& [a, b, c] : mesh.triangles) {
    volume += dot(mesh.vertices[a] - middle,
                  cross(mesh.vertices[b] - middle, mesh.vertices[c] - middle));
  }
  return volume / 6;
}

/// Faces that look along `offset` move by it, the others against it, and a band joins the two.
Mesh extruded(const Mesh& mesh, const Double3& offset) {
  const auto moved = [&](std::uint32_t vertex, double side) {
    return to_vec3(mesh.vertices[vertex] + offset * side);
  };
  WeldedHull result;
  std::set<std::pair<std::uint32_t, std::uint32_t>> front_edges;
  for (const auto& [a, b, c] : mesh.triangles) {
    const Double3 corner = mesh.vertices[a];
    const Double3 normal = cross(mesh.vertices[b] - corner, mesh.vertices[c] - corner);
    const double side = dot(normal, offset) > 0 ? 1 : -1;
    result.add(moved(a, side), moved(b, side), moved(c, side));
    if (side > 0) front_edges.insert({{a, b}, {b, c}, {c, a}});
  }
  for (const auto& [from, to] : front_edges) {
    if (front_edges.contains({to, from})) continue;
    result.add(moved(to, 1), moved(from, 1), moved(from, -1));
    result.add(moved(to, 1), moved(from, -1), moved(to, -1));
  }
  return std::move(result.mesh);
}

}  // namespace

double half_length_of(const Hull& hull) { return largest(rough_box_around(hull.mesh).half_size); }

std::variant<Box, Mesh> hull_for_engines(const Hull& hull, double least_half_size) {
  const OrientedBox box = rough_box_around(hull.mesh);
  if (std::min(box.half_size.x, box.half_size.y) < least_half_size) {
    // The margin makes up for the rounding of the quaternion.
    const Double3 half = box.half_size + box.margin();
    return Box{to_point(box.center), to_vec3(half), to_quat(box.axes)};
  }

  const auto& [vertices, triangles] = hull.mesh;
  const bool is_inside_out = signed_volume(hull.mesh, box.center) < 0;
  WeldedHull welded;
  for (const auto& [a, b, c] : triangles)
    welded.add(vertices[a], vertices[is_inside_out ? c : b], vertices[is_inside_out ? b : c]);
  if (box.half_size.z >= least_half_size) return std::move(welded.mesh);

  // Far from the origin, a smaller step would be rounded away.
  const double least_step = touch_tolerance * largest(abs(box.center));
  return extruded(welded.mesh, box.axes[2] * std::max(least_half_size, least_step));
}

}  // namespace nestbox::detail
