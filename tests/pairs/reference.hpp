// Two shapes by brute force, in double. It shares no code with the library.
#pragma once

#include <cmath>
#include <nestbox/nestbox.hpp>
#include <vector>

namespace pairs {

struct Vector {
  double x = 0, y = 0, z = 0;

  Vector() = default;
  Vector(double x_value, double y_value, double z_value) : x(x_value), y(y_value), z(z_value) {}
  Vector(const nestbox::Vec3& v) : x(v.x), y(v.y), z(v.z) {}
  Vector(const nestbox::Point& p) : x(p.x), y(p.y), z(p.z) {}

  friend Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend Vector operator*(Vector v, double s) { return {v.x * s, v.y * s, v.z * s}; }
};

inline double dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline double length(Vector v) { return std::sqrt(dot(v, v)); }
inline double distance(Vector a, Vector b) { return length(a - b); }
inline Vector cross(Vector a, Vector b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline nestbox::Point to_point(Vector v) { return {v.x, v.y, v.z}; }
inline nestbox::Vec3 to_vec3(Vector v) { return to_point(v) - nestbox::Point{}; }

Vector rotated(Vector, const nestbox::Quat&);

/// Everything within `radius` of the convex hull of some points.
struct Hull {
  std::vector<Vector> points;
  std::vector<Vector> edges;  ///< The direction of every edge is among these.
  double radius = 0;
};

struct Solid {
  std::vector<Hull> parts;
  Vector pivot;
  bool is_closed_mesh = false;

  [[nodiscard]] Solid after(const nestbox::Motion&, double t) const;
  /// The space that the parts pass through.
  [[nodiscard]] Solid swept(Vector path) const;
  /// The part with this index. `no_part` gives the whole.
  [[nodiscard]] Solid part(std::uint32_t index) const;
  /// Of a shape that is convex.
  [[nodiscard]] Hull whole() const;
  /// The farthest that any point is from the pivot.
  [[nodiscard]] double reach() const;
};

Solid dot_at(Vector point);

/// The distance, or minus the least translation that parts the two. Past `enough`, it may be
/// any value that is past it.
double gap(const Hull&, const Hull&, double enough = HUGE_VAL);
/// The least gap of any two parts.
double gap(const Solid&, const Solid&);

/// True if the magnitude of the winding number is above one half.
bool winds_around(const std::vector<Hull>& triangles, Vector point);

/// How deep a corner or the middle of any part lies in the other shape's closed mesh, or 0.
double enclosed_depth(const Solid&, const Solid&);

/// The distance of shapes that are apart. Otherwise negative, and no deeper than they overlap.
double clearance(const Solid&, const Solid&);

}  // namespace pairs
