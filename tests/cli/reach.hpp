// Support functions in double. Two convex shapes are the same if they reach as far every way.
#pragma once

#include <algorithm>
#include <cmath>
#include <functional>

#include "cli/files.hpp"

namespace support {

/// How far a shape reaches along a unit vector.
using Reach = std::function<double(const nestbox::Point&)>;

inline double along(const nestbox::Point& a, const nestbox::Point& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

/// Axis 0, 1 or 2 of a quaternion of any length.
inline nestbox::Point axis_of(const nestbox::Quat& turn, int axis) {
  const double x = turn.x, y = turn.y, z = turn.z, w = turn.w;
  const double s = 2 / (x * x + y * y + z * z + w * w);
  if (axis == 0) return {1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)};
  if (axis == 1) return {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)};
  return {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)};
}

inline double reach(const nestbox::Box& box, const nestbox::Point& way) {
  const auto share = [&](int axis) { return std::abs(along(axis_of(box.rotation, axis), way)); };
  const auto [x, y, z] = box.half_size;
  return along(box.center, way) + x * share(0) + y * share(1) + z * share(2);
}

inline double reach(const nestbox::Sphere& sphere, const nestbox::Point& way) {
  return along(sphere.center, way) + sphere.radius;
}

inline double reach(const nestbox::Capsule& capsule, const nestbox::Point& way) {
  return std::max(along(capsule.a, way), along(capsule.b, way)) + capsule.radius;
}

inline double reach(const nestbox::Cylinder& cylinder, const nestbox::Point& way) {
  const auto& [a, b, radius] = cylinder;
  const nestbox::Point axis{b.x - a.x, b.y - a.y, b.z - a.z};
  const double cosine = along(axis, way) / std::sqrt(along(axis, axis));
  return std::max(along(a, way), along(b, way)) +
         radius * std::sqrt(std::max(1 - cosine * cosine, 0.0));
}

inline double reach(const nestbox::Hull& hull, const nestbox::Point& way) {
  double farthest = -nestbox::infinity;
  for (const nestbox::Triangle& triangle : hull.mesh.triangles) {
    for (const std::uint32_t corner : triangle)
      farthest = std::max(farthest, along(hull.mesh.vertices[corner], way));
  }
  return farthest;
}

inline Reach reach_of(const nestbox::Part& part) {
  return [part](const nestbox::Point& way) {
    return std::visit([&way](const auto& shape) { return reach(shape, way); }, part);
  };
}

/// Whether `found` holds the part, but for the rounding of floats, and is within `excess` of it.
inline testing::AssertionResult stands_for(const Reach& found, const nestbox::Part& part,
                                           double excess = 1e-5) {
  constexpr double rounding = 2e-6;
  const Reach expected = reach_of(part);
  std::mt19937 random(1);
  std::normal_distribution<double> normal;
  for (int trial = 0; trial < 200; ++trial) {
    const double x = normal(random), y = normal(random), z = normal(random);
    const double size = std::hypot(x, y, z);
    const nestbox::Point way{x / size, y / size, z / size};
    if (const double more = found(way) - expected(way); !(more >= -rounding && more <= excess))
      return testing::AssertionFailure() << "kind " << part.index() << " is off by " << more;
  }
  return testing::AssertionSuccess();
}

/// It is the true volume only if the faces are wound counterclockwise from outside.
inline double signed_volume(const nestbox::Mesh& mesh) {
  double volume = 0;
  for (const auto& [i, j, k] : mesh.triangles) {
    const nestbox::Point a = mesh.vertices[i], b = mesh.vertices[j], c = mesh.vertices[k];
    volume += along(a, {b.y * c.z - b.z * c.y, b.z * c.x - b.x * c.z, b.x * c.y - b.y * c.x});
  }
  return volume / 6;
}

/// The parts on a turned and doubled node, then a sphere on a mirrored node with the same
/// name, and one in the model's own frame.
inline nestbox::SceneCollider on_nodes(std::vector<nestbox::Part> parts, const std::string& name) {
  std::vector<std::uint32_t> places(parts.size());
  places.insert(places.end(), {1, 2});
  parts.insert(parts.end(), {nestbox::Sphere{{1, 2, 3}, 1}, nestbox::Sphere{{4, 5, 6}, 2}});
  return {{{name, 2, {0, 2, 0, 0, 0, 0, 2, 0, 2, 0, 0, 0, 5, 6, 7, 1}},
           {name, 1, {-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 9, 1}},
           {}},
          std::move(parts),
          std::move(places)};
}

/// Those of version2.json: one of each kind, in the order of Part, and none along an axis.
inline const std::vector<nestbox::Part> lopsided_parts{
    lopsided_box, nestbox::Sphere{{-4, 0.5, 0}, 0.25},
    nestbox::Capsule{{0, -5, 0}, {2, -2, 6}, 0.5}, nestbox::Cylinder{{8, 0, 0}, {9, -4, 8}, 0.75},
    nestbox::Hull{{{{-8, 0, 0}, {-7, 0, 0}, {-8, 2, 0}, {-8, 0, 3}},
                   {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}}}};

/// A slanted rectangle with no thickness, whose area is the square root of 6.
inline const nestbox::Hull flat_hull{
    {{{0, 0, 0}, {1, 1, 0}, {2, 0, 1}, {1, -1, 1}}, {{0, 1, 2}, {0, 2, 3}, {0, 1, 3}, {1, 2, 3}}}};

}  // namespace support
