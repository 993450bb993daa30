// Clipping of convex polygons and polyhedra by planes.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "bake/fit_box.hpp"

namespace nestbox::detail::baking {

/// The points p with dot(normal, p) <= offset.
struct HalfSpace {
  Double3 normal;
  double offset;

  double excess(const Double3& point) const { return dot(normal, point) - offset; }
  HalfSpace opposite() const { return {-normal, -offset}; }
  Double3 projected(const Double3& point) const { return point - normal * excess(point); }
  friend bool operator==(const HalfSpace&, const HalfSpace&) = default;
};

/// Faces 0 to 2 are at the low ends of the axes, and 3 to 5 at the high ends.
inline HalfSpace side_of(const FitBox& box, int face) {
  if (face < 3) return {-box.axes[face], -box.low[face]};
  return {box.axes[face - 3], box.high[face - 3]};
}

/// Convex, with its corners in order. It may have no area.
struct Polygon {
  std::vector<Double3> corners;
};

/// Convex, with three edges at each corner. Edge end 3 * c + k is the k-th around corner c.
struct Polyhedron {
  std::vector<Double3> corners;
  std::vector<std::uint32_t> other_ends;
};

Polyhedron polyhedron_of(const FitBox&);
std::array<Polygon, 6> faces_of(const FitBox&);
/// Along the normal, and twice the area long.
Double3 area_vector_of(const Polygon&);
inline double area_of(const Polygon& polygon) { return length(area_vector_of(polygon)) / 2; }
Double3 mean_of(std::span<const Double3> corners);

Polygon clipped(const Polygon&, const HalfSpace&);
Polyhedron clipped(const Polyhedron&, const HalfSpace&);

/// Cut across its longest extent.
inline std::array<Polygon, 2> halves_of(const Polygon& piece) {
  const FitBox bound = bounding_box(piece.corners);
  const int axis = largest_axis(bound.size());
  const HalfSpace side{bound.axes[axis], bound.center()[axis]};
  return {clipped(piece, side), clipped(piece, side.opposite())};
}

}  // namespace nestbox::detail::baking
