// An oriented box as three slabs: the form in which the baker fits, grows and clips boxes.
#pragma once

#include <limits>
#include <nestbox/primitives.hpp>
#include <nestbox/result.hpp>
#include <span>

#include "math/matrix.hpp"

namespace nestbox::detail::baking {

inline constexpr double unbounded = std::numeric_limits<double>::infinity();

constexpr Double3 all_axes(double value) { return {value, value, value}; }

/// A box as three slabs: the points whose coordinates along `axes` lie from `low` to `high`.
/// Unlike with a center and a size, moving one face leaves the others exactly where they were.
struct FitBox {
  Matrix axes;
  Double3 low = all_axes(unbounded), high = all_axes(-unbounded);

  friend bool operator==(const FitBox& a, const FitBox& b) {
    return a.low == b.low && a.high == b.high && a.axes.columns == b.axes.columns;
  }

  bool empty() const { return low.x > high.x; }
  Double3 local(const Double3& point) const { return transposed_times(axes, point); }
  Double3 size() const { return high - low; }
  Double3 center() const { return axes * ((low + high) / 2); }
  double volume() const { return size().x * size().y * size().z; }

  /// The measure of the lines that cross a convex body is proportional to this.
  double area() const {
    const Double3 s = size();
    return empty() ? 0 : 2 * (s.x * s.y + s.y * s.z + s.z * s.x);
  }

  /// The point at a share of the way from `low` to `high` along each axis.
  Double3 at(const Double3& shares) const { return axes * (low + times(size(), shares)); }

  /// Bit k of `index` picks the high end of axis k.
  Double3 corner(int index) const {
    return axes * Double3{(index & 1) != 0 ? high.x : low.x, (index & 2) != 0 ? high.y : low.y,
                          (index & 4) != 0 ? high.z : low.z};
  }

  /// How far the point is beyond the faces; zero or less if it is in the box.
  double excess(const Double3& point) const {
    const Double3 p = local(point);
    return largest(max(low - p, p - high));
  }

  FitBox grown(double margin) const {
    return {axes, low - all_axes(margin), high + all_axes(margin)};
  }

  void include(const Double3& point) {
    const Double3 p = local(point);
    low = min(low, p);
    high = max(high, p);
  }
};

FitBox bounding_box(std::span<const Double3> points, const Matrix& axes = {});
std::array<Double3, 8> corners_of(const FitBox&);

/// The widest gap along any of the two boxes' axes. It is not above zero if they overlap.
double gap_between(const FitBox&, const FitBox&);

/// Right-handed axes whose z is the unit vector `normal`, and whose x is nearest to `along`.
Matrix axes_from(const Double3& normal, const Double3& along);

struct Rounding;

/// A Box that holds the points in spite of rounding. Of the 24 rotations that give it the edges
/// `axes`, it has the smallest. Its center stays in double if there is no Rounding. Fails if its
/// size does not fit a float.
Result<Box> box_around(std::span<const Double3> points, const Matrix& axes, const Rounding*);

}  // namespace nestbox::detail::baking
