// A convex polytope within the cube [-1, 1]^3. A part maps that cube to its own place, so one
// prism serves every cylinder.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "math/lanes.hpp"

namespace nestbox::detail {

/// A polytope's vertices are multiples of this, so that integers decide which side of a plane they
/// are on. Rounding to it moves a vertex by a hundredth of the touch tolerance at most.
inline constexpr double polytope_grid = 0x1p-29;

/// A facet with more corners loses those that matter least.
inline constexpr int max_facet_corners = 64;

struct Polytope {
  /// Four half spaces: dot(normal, point) <= offset.
  struct alignas(32) Planes {
    static constexpr int count = 4;
    std::array<double, count> x, y, z, offset;

    [[nodiscard]] Double3 normal(int lane) const { return {x[lane], y[lane], z[lane]}; }
  };

  /// A face as it was meant: the triangles that are in one plane but for rounding.
  struct Facet {
    Double3 normal;  // Of unit length.
    double offset;
    Double3 middle;
    std::vector<std::uint32_t> corners;  // Counterclockwise from outside.
  };

  // A last group that is not full repeats an entry.
  std::vector<Double3> vertices;
  std::vector<Vectors> rough_vertices;  // The same in float.
  /// One for each face, and bevels on sharp edges and tips, which would otherwise grow long when
  /// the planes move out by a margin.
  std::vector<Planes> planes;
  std::vector<Facet> facets;  // The largest first. There is at least one.
  double area = 0, volume = 0;

  /// The convex hull of points on the grid. If they are flat, it is one step of the grid thick.
  /// Lengths and angles are measured after `scale`. A facet is plane to within `flatness`.
  static Polytope around(std::span<const Double3> points, const Double3& scale, double flatness);
  static Polytope cube();
  /// Around the cylinder of radius 1 along x, and within 0.2% of it.
  static Polytope prism();

  /// The index of the farthest vertex. The lowest wins a tie.
  [[nodiscard]] std::uint32_t farthest(const Double3& direction) const;

  /// Whether the point is in the polytope, grown by a box of half size `margin`.
  [[nodiscard]] bool holds(const Double3& point, const Double3& margin) const;
};

}  // namespace nestbox::detail
