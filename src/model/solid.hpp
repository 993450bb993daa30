// A part of any kind, unpacked for computing with.
#pragma once

#include "convex/convex.hpp"
#include "convex/cores.hpp"
#include "math/oriented_box.hpp"

namespace nestbox::detail {

/// A model's scales as shares of the largest, with no signs. Round parts keep their radii in model
/// space times this.
inline Double3 stretch_of(const Double3& scale) { return abs(scale) / largest(abs(scale)); }

inline constexpr Double3 no_stretch{1, 1, 1};

struct Solid {
  enum class Kind { box, hull, cylinder, capsule, sphere };

  Kind kind;
  /// Where the polytope's cube lies. A round part's axis is the first of these.
  OrientedBox frame;
  const Polytope* polytope = nullptr;  // A sphere or a capsule has none.
  double radius = 0;                   // Of those two.

  [[nodiscard]] bool is_round() const { return kind >= Kind::cylinder; }
  [[nodiscard]] SegmentCore axis() const {
    return {frame.center, frame.axes[0] * frame.half_size.x};
  }

  /// A round part with its center and ends stretched, and the same radius.
  [[nodiscard]] Solid stretched(const Double3& stretch) const;

  /// In model space times `scale`.
  [[nodiscard]] Convex convex(const Double3& scale) const;
  /// The farthest point along a unit vector.
  [[nodiscard]] Double3 farthest(const Double3& direction) const {
    return convex(no_stretch).support(direction) + direction * radius;
  }
};

/// A solid under a stretch, and the margin that counts as touching it. It takes points and
/// directions in model space.
class PaddedSolid {
 public:
  /// The model reaches `extent` from its middle, and `error` is added to the margin.
  PaddedSolid(const Solid& solid, const Double3& stretch, const Double3& extent, double error)
      : stretch_(solid.is_round() ? stretch : no_stretch),
        solid_(stretch_ == no_stretch ? solid : solid.stretched(stretch)) {
    const Double3 reach = stretch_ == no_stretch ? extent : max(times(extent, stretch_), girth());
    if (solid_.polytope == nullptr) {
      margin_.x = touch_tolerance * length(reach) + error;
      return;
    }
    // A flat side is given a thickness that is lost in the margin, so that it can be divided by.
    const double least = double_error * largest(reach) + tiny;
    const Double3 half = max(solid_.frame.half_size, {least, least, least});
    inverse_ = {1 / half.x, 1 / half.y, 1 / half.z};
    margin_ = times(solid_.frame.margin(reach) + Double3{error, error, error}, inverse_);
  }

  [[nodiscard]] const Solid& solid() const { return solid_; }
  [[nodiscard]] const Double3& stretch() const { return stretch_; }

  // For a polytope, in its cube.
  [[nodiscard]] Double3 point_to_cube(const Double3& point) const {
    return times(solid_.frame.to_local(times(point, stretch_)), inverse_);
  }
  [[nodiscard]] Double3 direction_to_cube(const Double3& direction) const {
    return times(transposed_times(solid_.frame.axes, times(direction, stretch_)), inverse_);
  }
  [[nodiscard]] Double3 point_from_cube(const Double3& point) const {
    const Double3 own = solid_.frame.center + solid_.frame.half_edges() * point;
    return {own.x / stretch_.x, own.y / stretch_.y, own.z / stretch_.z};
  }
  /// It is the gradient in model space of the height along `normal` in the cube.
  [[nodiscard]] Double3 normal_from_cube(const Double3& normal) const {
    return times(solid_.frame.axes * times(normal, inverse_), stretch_);
  }
  [[nodiscard]] const Double3& cube_margin() const { return margin_; }

  // For a sphere or a capsule, in stretched space.
  [[nodiscard]] Double3 from_core(const Double3& point) const {
    return times(point, stretch_) - nearest_on(solid_.axis(), times(point, stretch_));
  }
  [[nodiscard]] double round_margin() const { return margin_.x; }

  [[nodiscard]] bool holds(const Double3& point) const {
    if (solid_.polytope != nullptr) return solid_.polytope->holds(point_to_cube(point), margin_);
    return length(from_core(point)) <= solid_.radius + round_margin();
  }

 private:
  [[nodiscard]] Double3 girth() const {
    return no_stretch * (solid_.radius + solid_.frame.half_size.y);
  }

  Double3 stretch_;
  Solid solid_;
  Double3 inverse_, margin_;
};

}  // namespace nestbox::detail
