// Slow checks of boxes and other parts, in double, that share no code with the library.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <nestbox/bake.hpp>
#include <vector>

#include "support/meshes.hpp"

namespace baking_checks {

using namespace nestbox;
using namespace support;

inline Point mix(const Point& a, const Point& b, double share) {
  return {a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, a.z + (b.z - a.z) * share};
}

inline Vec3 to_float(const Point& p) { return p - Point{}; }

/// v + 2 q x (q x v + w v), for a quaternion of any length.
inline Point turn(const Quat& rotation, const Point& v) {
  const auto cross = [](const Point& a, const Point& b) {
    return Point{a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
  };
  const Point q{rotation.x, rotation.y, rotation.z}, c = cross(q, v);
  const double w = rotation.w, scale = 2 / (q.x * q.x + q.y * q.y + q.z * q.z + w * w);
  const Point t = cross(q, {c.x + w * v.x, c.y + w * v.y, c.z + w * v.z});
  return {v.x + scale * t.x, v.y + scale * t.y, v.z + scale * t.z};
}

inline Point into_box(const Box& box, const Point& p) {
  const Quat& q = box.rotation;
  return turn({-q.x, -q.y, -q.z, q.w},
              {p.x - box.center.x, p.y - box.center.y, p.z - box.center.z});
}

/// Allows for the rounding of double, and not for that of float.
inline bool holds(const Box& box, const Point& point) {
  const Point p = into_box(box, point);
  const double noise = 1e-13 * (std::abs(point.x) + std::abs(point.y) + std::abs(point.z) +
                                box.half_size.x + box.half_size.y + box.half_size.z);
  return std::abs(p.x) <= box.half_size.x + noise && std::abs(p.y) <= box.half_size.y + noise &&
         std::abs(p.z) <= box.half_size.z + noise;
}

inline bool any_holds(const std::vector<Box>& boxes, const Point& point) {
  return std::ranges::any_of(boxes, [&](const Box& box) { return holds(box, point); });
}

inline Point minus(const Point& a, const Point& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline double dot_of(const Point& a, const Point& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline double norm(const Point& v) { return std::sqrt(dot_of(v, v)); }
inline Point cross_of(const Point& a, const Point& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// Allows for a gap of 1e-10 of the size, which is a thousandth of a float's rounding.
struct Holds {
  static constexpr double noise = 1e-10;
  Point point;

  bool near_axis(const Point& a, const Point& b, double radius, bool has_flat_ends) const {
    const Point axis = minus(b, a);
    const double square = dot_of(axis, axis);
    const double share = square > 0 ? dot_of(minus(point, a), axis) / square : 0;
    if (has_flat_ends && std::abs(share - 0.5) > 0.5 + noise) return false;
    const Point foot = mix({}, axis, std::clamp(share, 0.0, 1.0));
    return norm(minus(minus(point, a), foot)) <= radius + noise * (radius + norm(axis));
  }

  bool operator()(const Box& box) const { return holds(box, point); }
  bool operator()(const Sphere& s) const { return near_axis(s.center, s.center, s.radius, false); }
  bool operator()(const Capsule& c) const { return near_axis(c.a, c.b, c.radius, false); }
  bool operator()(const Cylinder& c) const { return near_axis(c.a, c.b, c.radius, true); }
  bool operator()(const Hull& hull) const {
    const std::vector<Vec3>& v = hull.mesh.vertices;
    return std::ranges::all_of(hull.mesh.triangles, [&](const Triangle& t) {
      const Point u = minus(v[t[1]], v[t[0]]), w = minus(v[t[2]], v[t[0]]),
                  p = minus(point, v[t[0]]);
      const double edge = std::max(norm(u), norm(w));
      return dot_of(cross_of(u, w), p) <= noise * edge * (edge + norm(p)) * norm(p);
    });
  }
};

inline bool any_holds(const std::vector<Part>& parts, const Point& point) {
  return std::ranges::any_of(parts,
                             [&](const Part& part) { return std::visit(Holds{point}, part); });
}

inline double volume(const Box& box) {
  return 8.0 * box.half_size.x * box.half_size.y * box.half_size.z;
}

inline std::array<float, 3> sorted_half_sizes(const Box& box) {
  std::array sizes{box.half_size.x, box.half_size.y, box.half_size.z};
  std::ranges::sort(sizes, std::greater{});
  return sizes;
}

/// How many of the vertices, and of `count` points on the edges and as many on the faces, are in
/// no box or part.
template <class Parts>
int bare_points(const Mesh& mesh, const Parts& parts, int count = 4000) {
  int bare = 0;
  const auto check = [&](const Point& point) { bare += any_holds(parts, point) ? 0 : 1; };
  for (const Triangle& triangle : mesh.triangles) {
    for (const std::uint32_t corner : triangle) check(mesh.vertices[corner]);
  }
  Random random(1);
  for (int sample = 0; sample < count; ++sample) {
    const Triangle& triangle = mesh.triangles[sample % mesh.triangles.size()];
    const auto corner = [&](int k) { return mesh.vertices[triangle[(sample / 7 + k) % 3]]; };
    const Point on_edge = mix(corner(0), corner(1), random.number(0, 1));
    check(on_edge);
    check(mix(corner(2), on_edge, std::sqrt(random.number(0, 1))));
  }
  return bare;
}

inline Mesh mesh_of(const std::vector<Box>& boxes) {
  Mesh mesh;
  for (const auto& [center, half_size, rotation] : boxes) {
    Mesh part = cuboid(-half_size, half_size);
    for (Vec3& vertex : part.vertices) {
      const Point p = turn(rotation, vertex);
      vertex = to_float({center.x + p.x, center.y + p.y, center.z + p.z});
    }
    mesh = joined(std::move(mesh), part);
  }
  return mesh;
}

inline constexpr Box unit_cube{{}, {1, 1, 1}};

}  // namespace baking_checks
