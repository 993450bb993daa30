// What the tests of hulls and of baked parts both look at.
#pragma once

#include <gtest/gtest.h>

#include <map>

#include "bake/reference.hpp"

namespace baking_checks {

/// Closed, wound outward, convex, and within the limit.
inline void expect_sound(const Hull& hull, int max_vertices) {
  const auto& [vertices, triangles] = hull.mesh;
  EXPECT_LE(std::ssize(vertices), max_vertices);
  EXPECT_EQ(triangles.size(), 2 * vertices.size() - 4);
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> edges;
  for (const Triangle& triangle : triangles) {
    for (int k = 0; k < 3; ++k) ++edges[{triangle[k], triangle[(k + 1) % 3]}];
  }
  for (const auto& [edge, count] : edges) {
    EXPECT_TRUE(count == 1 && edges.contains({edge.second, edge.first}));
  }
  for (const Vec3& vertex : vertices) EXPECT_TRUE(Holds{vertex}(hull));
}

inline double area(const Mesh& mesh) {
  double sum = 0;
  for (const auto& [a, b, c] : mesh.triangles) {
    const std::vector<Vec3>& v = mesh.vertices;
    sum += norm(cross_of(minus(v[b], v[a]), minus(v[c], v[a]))) / 2;
  }
  return sum;
}

/// A box's corners, a hull's vertices, or the ends of a round part's axis.
struct KeyPoints {
  std::vector<Point> operator()(const Box& box) const {
    std::vector<Point> corners;
    for (const Vec3& corner : cuboid(-box.half_size, box.half_size).vertices) {
      corners.push_back(minus(box.center, turn(box.rotation, corner)));
    }
    return corners;
  }
  std::vector<Point> operator()(const Sphere& sphere) const { return {sphere.center}; }
  std::vector<Point> operator()(const Capsule& capsule) const { return {capsule.a, capsule.b}; }
  std::vector<Point> operator()(const Cylinder& cylinder) const { return {cylinder.a, cylinder.b}; }
  std::vector<Point> operator()(const Hull& hull) const {
    return {hull.mesh.vertices.begin(), hull.mesh.vertices.end()};
  }
};

}  // namespace baking_checks
