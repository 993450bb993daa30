// Convex parts for tests.
#pragma once

#include <algorithm>

#include "support/meshes.hpp"

namespace support {

inline nestbox::Model part_model(const std::vector<nestbox::Part>& parts) {
  return *nestbox::Model::from_parts(parts);
}

/// The hull of a box that is not turned.
inline nestbox::Hull hull_of(const nestbox::Box& box) {
  return {moved(cuboid(-box.half_size, box.half_size), box.center - nestbox::Point{})};
}

inline nestbox::Model hull_model(const std::vector<nestbox::Box>& boxes) {
  std::vector<nestbox::Part> parts(boxes.size());
  std::ranges::transform(boxes, parts.begin(), hull_of);
  return part_model(parts);
}

/// By brute force, wound either way. No four of the points may lie in a plane.
inline nestbox::Hull hull_around(const std::vector<nestbox::Vec3>& points) {
  const auto is_face = [&](const nestbox::Triangle& corners) {
    const auto from_first = [&](const nestbox::Vec3& p) {
      const nestbox::Point first = points[corners[0]];
      return nestbox::Point{p.x - first.x, p.y - first.y, p.z - first.z};
    };
    const nestbox::Point u = from_first(points[corners[1]]), v = from_first(points[corners[2]]);
    bool is_above = false, is_below = false;
    for (std::uint32_t i = 0; i < points.size() && !(is_above && is_below); ++i) {
      if (std::ranges::count(corners, i) != 0) continue;
      const auto [x, y, z] = from_first(points[i]);
      const double height =
          x * (u.y * v.z - u.z * v.y) + y * (u.z * v.x - u.x * v.z) + z * (u.x * v.y - u.y * v.x);
      (height > 0 ? is_above : is_below) = true;
    }
    return !(is_above && is_below);
  };
  nestbox::Hull hull{{points, {}}};
  for (std::uint32_t c = 0; c < points.size(); ++c) {
    for (std::uint32_t b = 0; b < c; ++b) {
      for (std::uint32_t a = 0; a < b; ++a) {
        if (is_face({a, b, c})) hull.mesh.triangles.push_back({a, b, c});
      }
    }
  }
  return hull;
}

/// All of its vertices are on an ellipsoid.
inline nestbox::Hull random_hull(Random& random, int vertices, const nestbox::Vec3& center,
                                 const nestbox::Vec3& radii) {
  std::vector<nestbox::Vec3> points(vertices);
  for (nestbox::Vec3& point : points) {
    const nestbox::Vec3 v = random.direction();
    point = center + nestbox::Vec3{v.x * radii.x, v.y * radii.y, v.z * radii.z};
  }
  return hull_around(points);
}

/// Of the kind with that index in nestbox::Part, reaching about `size` from its center.
inline nestbox::Part random_part(Random& random, int kind, const nestbox::Vec3& center,
                                 float size) {
  const nestbox::Vec3 half = random.vector(-size, size) * 0.6F;
  const nestbox::Vec3 radii = random.vector(size / 8, size);
  switch (kind) {
    case 0: return nestbox::Box{center, radii, random.rotation()};
    case 1: return nestbox::Sphere{center, radii.x};
    case 2: return nestbox::Capsule{center - half, center + half, radii.x * 0.6F};
    case 3: return nestbox::Cylinder{center - half, center + half, radii.x};
    default: return random_hull(random, random.integer(4, 12), center, radii * 1.4F);
  }
}

/// Each kind in turn, many of which overlap, in about the cube from -1 to 1.
inline std::vector<nestbox::Part> part_soup(Random& random, int count, float size = 0.4F) {
  std::vector<nestbox::Part> parts;
  for (int i = 0; i < count; ++i) {
    const nestbox::Vec3 center = random.vector(-1, 1);
    parts.push_back(random_part(random, i % 5, center, size));
  }
  return parts;
}

}  // namespace support
