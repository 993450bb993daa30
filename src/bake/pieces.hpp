// Clipping of convex polygons and polyhedra by planes, and subtraction of boxes from them.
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
};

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
double area_of(const Polygon&);
Double3 mean_of(std::span<const Double3> corners);

Polygon clipped(const Polygon&, const HalfSpace&);
Polyhedron clipped(const Polyhedron&, const HalfSpace&);

/// Cut across its longest extent.
template <class Piece>
std::array<Piece, 2> halves_of(const Piece& piece) {
  const FitBox bound = bounding_box(piece.corners);
  const int axis = largest_axis(bound.size());
  const HalfSpace side{bound.axes[axis], bound.center()[axis]};
  return {clipped(piece, side), clipped(piece, side.opposite())};
}

/// The pieces of a Polygon or Polyhedron that are in none of the boxes.
template <class Piece>
std::vector<Piece> pieces_outside(Piece piece, std::span<const FitBox> boxes);

}  // namespace nestbox::detail::baking
