// A convex part of any kind, in the form in which the baker fits, grows and clips it.
#pragma once

#include <cstdint>
#include <vector>

#include "bake/pieces.hpp"
#include "math/function_ref.hpp"
#include "math/nearest.hpp"

namespace nestbox::detail::baking {

/// In the order of what they cost to query.
enum class Kind : std::uint8_t { sphere, capsule, box, cylinder, hull };

constexpr bool is_round(Kind kind) { return kind != Kind::box && kind != Kind::hull; }
/// False for the kinds whose fit around some points is the same on any axes.
constexpr bool has_axes(Kind kind) { return kind != Kind::sphere && kind != Kind::hull; }

/// How a part relates to the mirror, which in unit space is a plane through the origin.
struct Symmetry {
  int axis = -1;         // Across the mirror, if there is one.
  bool central = false;  // The part is its own mirror image. Otherwise it has a twin that is.

  bool has_mirror() const { return axis >= 0; }
  bool has_twin() const { return has_mirror() && !central; }
  std::size_t copies() const { return has_twin() ? 2 : 1; }
  friend bool operator==(const Symmetry&, const Symmetry&) = default;
};

inline Double3 reflected(Double3 point, int axis) {
  point[axis] = -point[axis];
  return point;
}

/// All that a fit is told besides its points.
struct Form {
  Kind kind = Kind::box;
  Matrix axes;
  Symmetry symmetry;
};

/// A side of a hull, and a triangle that lies in it or just behind it.
struct Facet {
  HalfSpace side;
  Corners corners;
  double area;

  Double3 middle() const { return side.projected(centroid(corners)); }
  friend bool operator==(const Facet&, const Facet&) = default;
};

/// A box is `box`. A hull is what its facets leave of `box`. A round part fills `box` as far as it
/// can, and lies along its z axis.
struct Fit {
  FitBox box;
  Kind kind = Kind::box;
  Symmetry symmetry;
  std::vector<Facet> facets;  // The largest first.

  friend bool operator==(const Fit&, const Fit&) = default;

  bool empty() const { return box.empty(); }
  Form form() const { return {kind, box.axes, symmetry}; }
  double area() const;

  // Of a round part.
  double radius() const { return box.size().x / 2; }
  /// From the center to either end of the axis.
  double half_length() const;

  /// How far the point is beyond the farthest side or tangent plane. Zero or less if it is inside.
  double excess(const Double3& point) const;
  /// The same as excess(point) <= margin, but quicker.
  bool holds(const Double3& point, double margin = 0) const;
  /// The side or tangent plane that gives the excess.
  HalfSpace side_toward(const Double3& point) const;
  /// The point of a round part that is nearest to one outside it.
  Double3 nearest_to(const Double3& point) const;

  Fit grown(double margin) const;
  /// Holds the part wherever it is on its way along `path`.
  Fit swept(const Double3& path) const;
  /// The image in the mirror of `symmetry`.
  Fit mirrored() const;

  /// Grows a box or a round part around the point. A central one stays symmetric.
  void include(const Double3& point);
  /// Grows a box or a round part, which has an axis across the mirror, until it is symmetric.
  void symmetrize();

  /// Visits about a hundred points, spread over the skin.
  void for_each_probe(FunctionRef<void(const Double3&)>) const;
};

/// The points of a 5 x 5 x 5 lattice that lie on the faces of the unit cube.
inline constexpr auto face_probes = [] {
  std::array<Double3, 5 * 5 * 5 - 3 * 3 * 3> probes;
  std::size_t count = 0;
  for (int index = 0; index < 5 * 5 * 5; ++index) {
    const int x = index % 5, y = index / 5 % 5, z = index / 25;
    if (x % 4 == 0 || y % 4 == 0 || z % 4 == 0) probes[count++] = Double3(x, y, z) / 4;
  }
  return probes;
}();

/// `half_length` runs from the center to either end of the axis.
Fit round_fit(const Form&, const Double3& center, double radius, double half_length);

/// A hull with these facets, in a tight box around `corners`.
Fit hull_fit(std::vector<Facet>, std::span<const Double3> corners);

}  // namespace nestbox::detail::baking
