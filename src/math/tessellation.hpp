// Parts as triangles, as the exports write them and the programs draw them. The round ones are
// surfaces of revolution.
#pragma once

#include <map>
#include <nestbox/parts.hpp>
#include <numbers>
#include <vector>

#include "math/box_mesh.hpp"
#include "math/rotation.hpp"

namespace nestbox::detail {

/// A circle about the z axis. With no radius it is one vertex.
struct ProfileRing {
  double radius, z;
};

/// A closed mesh through the rings, which go up the z axis, with `sides` vertices on each.
inline Mesh revolved(std::span<const ProfileRing> rings, std::uint32_t sides, const Double3& center,
                     const Matrix& axes) {
  Mesh mesh;
  std::vector<std::uint32_t> starts;
  for (const auto& [radius, z] : rings) {
    starts.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
    for (std::uint32_t side = 0; side < (radius > 0 ? sides : 1); ++side) {
      const double angle = 2 * std::numbers::pi * side / sides;
      const Double3 place{radius * std::cos(angle), radius * std::sin(angle), z};
      mesh.vertices.push_back(to_vec3(center + axes * place));
    }
  }
  const auto vertex = [&](std::size_t ring, std::uint32_t side) {
    return starts[ring] + (rings[ring].radius > 0 ? side % sides : 0);
  };
  const auto add = [&mesh](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    if (a != b && b != c && c != a) mesh.triangles.push_back({a, b, c});
  };
  const std::size_t top = rings.size() - 1;
  for (std::uint32_t side = 0; side < sides; ++side) {
    for (std::size_t ring = 0; ring < top; ++ring) {
      add(vertex(ring, side), vertex(ring, side + 1), vertex(ring + 1, side + 1));
      add(vertex(ring, side), vertex(ring + 1, side + 1), vertex(ring + 1, side));
    }
    add(vertex(0, 0), vertex(0, side + 1), vertex(0, side));
    add(vertex(top, 0), vertex(top, side), vertex(top, side + 1));
  }
  if (mesh.triangles.empty()) mesh.triangles.push_back({0, 0, vertex(top, 0)});  // A segment.
  return mesh;
}

/// From the middle of a regular polygon to a corner, where that to a side is 1.
inline double circumradius(std::uint32_t sides) { return 1 / std::cos(std::numbers::pi / sides); }

inline Matrix frame_between(const Double3& a, const Double3& b) {
  return frame_around(unit_or(b - a, {0, 1, 0}));
}

/// A mesh that holds the capsule, with `sides` around it, which is a multiple of 4.
inline Mesh tessellated(const Capsule& capsule, std::uint32_t sides) {
  const Double3 a = capsule.a, b = capsule.b;
  const double reach = capsule.radius * circumradius(sides);
  std::vector<ProfileRing> rings;
  for (std::uint32_t ring = 0; ring < sides / 2; ++ring) {
    const double angle = std::numbers::pi * (2 * ring + 1) / sides;
    const double end = ring < sides / 4 ? 0 : length(b - a);
    rings.push_back({reach * circumradius(sides) * std::sin(angle), end - reach * std::cos(angle)});
  }
  return revolved(rings, sides, a, frame_between(a, b));
}

inline Mesh tessellated(const Sphere& sphere, std::uint32_t sides) {
  return tessellated(Capsule{sphere.center, sphere.center, sphere.radius}, sides);
}

/// A prism that holds the cylinder.
inline Mesh tessellated(const Cylinder& cylinder, std::uint32_t sides) {
  const Double3 a = cylinder.a, b = cylinder.b;
  const double reach = cylinder.radius * circumradius(sides);
  const std::array<ProfileRing, 2> rings{{{reach, 0}, {reach, length(b - a)}}};
  return revolved(rings, sides, a, frame_between(a, b));
}

inline Mesh tessellated(const Box& box, std::uint32_t = 0) {
  Mesh mesh;
  for (const Double3& corner : corners_of(box)) mesh.vertices.push_back(to_vec3(corner));
  for (const auto& [a, b, c, d] : box_sides)
    mesh.triangles.insert(mesh.triangles.end(), {{a, b, c}, {a, c, d}});
  return mesh;
}

/// Twice as long as the triangle's area.
inline Double3 area_normal(const Mesh& mesh, const Triangle& corners) {
  const Double3 first = mesh.vertices[corners[0]];
  return cross(mesh.vertices[corners[1]] - first, mesh.vertices[corners[2]] - first);
}

/// The hull's triangles, each wound counterclockwise from outside. Equal positions are one vertex,
/// and every vertex is used.
inline Mesh tessellated(const Hull& hull, std::uint32_t = 0) {
  Mesh mesh;
  std::map<std::array<float, 3>, std::uint32_t> indices;
  Double3 sum;
  for (Triangle corners : hull.mesh.triangles) {
    for (std::uint32_t& corner : corners) {
      const Vec3& vertex = hull.mesh.vertices[corner];
      const auto [place, is_new] =
          indices.try_emplace({vertex.x, vertex.y, vertex.z}, mesh.vertices.size());
      if (is_new) {
        mesh.vertices.push_back(vertex);
        sum += vertex;
      }
      corner = place->second;
    }
    const auto [a, b, c] = corners;
    if (a != b && b != c && c != a) mesh.triangles.push_back(corners);
  }
  const auto last = static_cast<std::uint32_t>(mesh.vertices.size() - 1);
  if (mesh.triangles.empty()) mesh.triangles.push_back({0, 0, last});  // A point or a segment.
  const Double3 middle = sum / static_cast<double>(mesh.vertices.size());
  for (Triangle& corners : mesh.triangles) {
    if (dot(area_normal(mesh, corners), mesh.vertices[corners[0]] - middle) < 0)
      std::swap(corners[1], corners[2]);
  }
  return mesh;
}

/// With this many sides, a mesh stands at most 0.25% of the radius off a round part.
inline constexpr std::uint32_t smooth_sides = 64;

/// A closed mesh close around each part.
inline Mesh mesh_of_parts(std::span<const Part> parts) {
  Mesh all;
  for (const Part& part : parts) {
    const Mesh mesh =
        std::visit([](const auto& shape) { return tessellated(shape, smooth_sides); }, part);
    const auto first = static_cast<std::uint32_t>(all.vertices.size());
    all.vertices.insert(all.vertices.end(), mesh.vertices.begin(), mesh.vertices.end());
    for (const auto& [a, b, c] : mesh.triangles)
      all.triangles.push_back({first + a, first + b, first + c});
  }
  return all;
}

}  // namespace nestbox::detail
