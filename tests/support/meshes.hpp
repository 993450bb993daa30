// Meshes for tests. The closed ones are wound outward.
#pragma once

#include <cmath>
#include <cstdint>
#include <nestbox/nestbox.hpp>
#include <numbers>
#include <utility>
#include <vector>

#include "support/random.hpp"

namespace support {

/// Triangles 0 and 1 face -x, and the next pairs +x, -y, +y, -z and +z.
inline nestbox::Mesh cuboid(const nestbox::Vec3& low, const nestbox::Vec3& high) {
  nestbox::Mesh mesh;
  for (const float z : {low.z, high.z}) {
    for (const float y : {low.y, high.y}) {
      for (const float x : {low.x, high.x}) mesh.vertices.emplace_back(x, y, z);
    }
  }
  mesh.triangles = {{0, 4, 6}, {0, 6, 2}, {1, 3, 7}, {1, 7, 5}, {0, 1, 5}, {0, 5, 4},
                    {2, 6, 7}, {2, 7, 3}, {0, 2, 3}, {0, 3, 1}, {4, 5, 7}, {4, 7, 6}};
  return mesh;
}

inline nestbox::Mesh cube() { return cuboid({-1, -1, -1}, {1, 1, 1}); }

/// The surface `at(u, v)` over the unit square, as `steps` by `steps` pairs of triangles.
template <class Surface>
nestbox::Mesh patch(std::uint32_t steps, const Surface& at) {
  nestbox::Mesh mesh;
  const std::uint32_t row = steps + 1;
  for (std::uint32_t v = 0; v <= steps; ++v) {
    for (std::uint32_t u = 0; u <= steps; ++u) {
      mesh.vertices.push_back(at(static_cast<float>(u) / steps, static_cast<float>(v) / steps));
      if (u == steps || v == steps) continue;
      const std::uint32_t corner = v * row + u;
      mesh.triangles.push_back({corner, corner + 1, corner + row + 1});
      mesh.triangles.push_back({corner, corner + row + 1, corner + row});
    }
  }
  return mesh;
}

/// The cosine and sine of `turns`, exact at half turns so that seams and poles close.
inline std::pair<float, float> on_circle(float turns) {
  if (turns == 0.5F) return {-1, 0};
  const double angle = 2 * std::numbers::pi * (turns - std::floor(turns));
  return {std::cos(angle), std::sin(angle)};
}

/// Of radius 1. Half the triangles at the poles have no area.
inline nestbox::Mesh sphere_mesh(std::uint32_t steps = 12) {
  return patch(steps, [](float u, float v) {
    const auto [x, y] = on_circle(u);
    const auto [depth, radius] = on_circle(v / 2);
    return nestbox::Vec3{x * radius, y * radius, -depth};
  });
}

/// A tube of radius `thickness` around the unit circle in the xy plane.
inline nestbox::Mesh torus(std::uint32_t steps = 12, float thickness = 0.35F) {
  return patch(steps, [=](float u, float v) {
    const auto [x, y] = on_circle(u);
    const auto [out, up] = on_circle(v);
    return nestbox::Vec3{x * (1 + thickness * out), y * (1 + thickness * out), thickness * up};
  });
}

/// A sheet over x and y from -1 to 1, facing +z, whose hills and dips reach `height`.
inline nestbox::Mesh terrain(std::uint32_t steps = 16, float height = 0.1F) {
  return patch(steps, [=](float u, float v) {
    return nestbox::Vec3{2 * u - 1, 2 * v - 1,
                         height * on_circle(2 * u).second * on_circle(1.5F * v).second};
  });
}

/// Unconnected triangles that reach `size` from places in the cube from -1 to 1.
inline nestbox::Mesh soup(Random& random, std::uint32_t count, float size = 0.4F) {
  nestbox::Mesh mesh;
  for (std::uint32_t first = 0; first < 3 * count; first += 3) {
    const nestbox::Vec3 center = random.vector(-1, 1);
    for (int i = 0; i < 3; ++i) mesh.vertices.push_back(center + random.vector(-size, size));
    mesh.triangles.push_back({first, first + 1, first + 2});
  }
  return mesh;
}

/// Turned boxes, many of which overlap, in about the same space.
inline std::vector<nestbox::Box> box_soup(Random& random, int count, float size = 0.4F) {
  std::vector<nestbox::Box> boxes(count);
  for (nestbox::Box& box : boxes) {
    box = {random.vector(-1, 1), random.vector(size / 8, size), random.rotation()};
  }
  return boxes;
}

inline nestbox::Mesh moved(nestbox::Mesh mesh, const nestbox::Vec3& offset) {
  for (nestbox::Vec3& vertex : mesh.vertices) vertex = vertex + offset;
  return mesh;
}

inline nestbox::Mesh resized(nestbox::Mesh mesh, float factor) {
  for (nestbox::Vec3& vertex : mesh.vertices) vertex = vertex * factor;
  return mesh;
}

inline nestbox::Mesh inverted(nestbox::Mesh mesh) {
  for (nestbox::Triangle& triangle : mesh.triangles) std::swap(triangle[1], triangle[2]);
  return mesh;
}

inline nestbox::Mesh joined(nestbox::Mesh first, const nestbox::Mesh& second) {
  const auto offset = static_cast<std::uint32_t>(first.vertices.size());
  first.vertices.insert(first.vertices.end(), second.vertices.begin(), second.vertices.end());
  for (const auto& [a, b, c] : second.triangles) {
    first.triangles.push_back({a + offset, b + offset, c + offset});
  }
  return first;
}

inline nestbox::Model solid(const nestbox::Mesh& mesh) { return *nestbox::Model::from_mesh(mesh); }
inline nestbox::Model hollow(const nestbox::Mesh& mesh) {
  return *nestbox::Model::from_mesh(mesh, {.hollow = true});
}
inline nestbox::Model box_model(const std::vector<nestbox::Box>& boxes) {
  return *nestbox::Model::from_boxes(boxes);
}

}  // namespace support
