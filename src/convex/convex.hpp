// A convex part in general form, for GJK and the separating-axis test.
#pragma once

#include <array>

#include "convex/polytope.hpp"
#include "math/matrix.hpp"
#include "math/nearest.hpp"

namespace nestbox::detail {

struct Interval {
  double low, high;
};

/// A point or a triangle, stretched both ways along each of some spans, then rounded by a radius.
/// A capsule is a point with one span, a box has three, and a sweep adds one more. All but the
/// rounding is the core.
///
/// A hull or a cylinder fills only some of the box of its first three spans.
struct Convex {
  Corners corners;
  std::array<Double3, 4> spans;
  int corner_count = 1, span_count = 0;
  double radius = 0;
  const Polytope* hull = nullptr;  // If so, the spans carry its cube to that box.

  [[nodiscard]] bool is_point() const { return corner_count == 1 && span_count == 0; }
  [[nodiscard]] bool is_segment() const { return corner_count == 1 && span_count == 1; }
  [[nodiscard]] bool is_box() const {
    return corner_count == 1 && span_count == 3 && hull == nullptr;
  }
  [[nodiscard]] bool is_triangle() const { return corner_count == 3 && span_count == 0; }
  [[nodiscard]] Double3 center() const {
    return corner_count == 1 ? corners[0] : centroid(corners);
  }

  // From the hull's cube, and into it.
  [[nodiscard]] Double3 from_cube(const Double3& point) const {
    return corners[0] + (spans[0] * point.x + spans[1] * point.y + spans[2] * point.z);
  }
  [[nodiscard]] Double3 normal_to_cube(const Double3& normal) const {
    return {dot(spans[0], normal), dot(spans[1], normal), dot(spans[2], normal)};
  }
  /// It keeps no lengths, and gives zero for a face that has shrunk to a line.
  [[nodiscard]] Matrix normals_from_cube() const;

  /// The core's farthest point along `direction`.
  [[nodiscard]] Double3 support(const Double3& direction) const {
    if (hull != nullptr) return hull_support(direction);
    Double3 point = corners[0];
    if (corner_count > 1) {
      point = corners[largest_axis(
          {dot(corners[0], direction), dot(corners[1], direction), dot(corners[2], direction)})];
    }
    for (int i = 0; i < span_count; ++i) {
      point += spans[i] * std::copysign(1.0, dot(spans[i], direction));
    }
    return point;
  }

  /// Of the core.
  [[nodiscard]] Interval project(const Double3& axis) const {
    if (hull != nullptr) return {dot(hull_support(-axis), axis), dot(hull_support(axis), axis)};
    return project_spans(axis);
  }
  /// The same for a part that is no hull.
  [[nodiscard]] Interval project_spans(const Double3& axis) const {
    Double3 heights{dot(corners[0], axis), 0, 0};
    heights.y = corner_count > 1 ? dot(corners[1], axis) : heights.x;
    heights.z = corner_count > 1 ? dot(corners[2], axis) : heights.x;
    double half = 0;
    for (int i = 0; i < span_count; ++i) half += std::abs(dot(spans[i], axis));
    return {smallest(heights) - half, largest(heights) + half};
  }

  /// No coordinate of the core is larger.
  [[nodiscard]] double magnitude() const {
    Double3 size = max(max(abs(corners[0]), abs(corners[1])), abs(corners[2]));
    for (int i = 0; i < span_count; ++i) size += abs(spans[i]);
    return largest(size);
  }

  /// Calls `visit(point)` for each corner of the core. A hull must not be swept.
  template <class Visit>
  void each_vertex(const Visit& visit) const {
    if (hull != nullptr) {
      for (const Double3& vertex : hull->vertices) visit(from_cube(vertex));
      return;
    }
    for (int corner = 0; corner < corner_count; ++corner) {
      for (int signs = 0; signs < 1 << span_count; ++signs) {
        Double3 point = corners[corner];
        for (int i = 0; i < span_count; ++i) point += (signs >> i & 1) != 0 ? spans[i] : -spans[i];
        visit(point);
      }
    }
  }

  [[nodiscard]] Convex moved(const Double3& step) const {
    Convex result = *this;
    for (int i = 0; i < corner_count; ++i) result.corners[i] += step;
    return result;
  }
  [[nodiscard]] Convex rotated(const Matrix& rotation) const {
    Convex result = *this;
    for (int i = 0; i < corner_count; ++i) result.corners[i] = rotation * corners[i];
    for (int i = 0; i < span_count; ++i) result.spans[i] = rotation * spans[i];
    return result;
  }
  /// All the space that it passes through.
  [[nodiscard]] Convex swept(const Double3& path) const {
    Convex result = moved(path * 0.5);
    result.spans[result.span_count++] = path * 0.5;
    return result;
  }
  [[nodiscard]] Convex grown(double margin) const {
    Convex result = *this;
    result.radius += margin;
    return result;
  }

 private:
  [[nodiscard, gnu::noinline]] Double3 hull_support(const Double3& direction) const;
};

/// How far `a` lies beyond `b` along a unit vector; negative where their projections onto it
/// overlap.
inline double gap_along(const Convex& a, const Convex& b, const Double3& normal) {
  if (a.hull != nullptr || b.hull != nullptr)
    return dot(a.support(-normal) - b.support(normal), normal) - a.radius - b.radius;
  return a.project_spans(normal).low - b.project_spans(normal).high - a.radius - b.radius;
}

}  // namespace nestbox::detail
