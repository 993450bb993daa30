// A part of any kind, unpacked for computing with.
#pragma once

#include <optional>

#include "convex/convex.hpp"
#include "convex/cores.hpp"
#include "math/line.hpp"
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
  /// True if a bone has moved the frame, whose axes then have any lengths and any angles.
  bool is_skewed = false;

  [[nodiscard]] bool is_round() const { return kind >= Kind::cylinder; }
  [[nodiscard]] SegmentCore axis() const {
    return {frame.center, frame.axes[0] * frame.half_size.x};
  }

  /// See Solids::roundness. A cylinder's radius counts twice: it grows, and its ends turn to stay
  /// square to the axis.
  [[nodiscard]] double roundness() const {
    return kind == Kind::cylinder ? 2.01 * frame.half_size.y : radius;
  }

  /// Under an affine map. A round part stays round, and its radius takes the largest scale.
  [[nodiscard]] Solid posed(const Matrix4&) const;
  /// A round part with its center and ends stretched, and the same radius.
  [[nodiscard]] Solid stretched(const Double3& stretch) const;

  /// In model space times `scale`.
  [[nodiscard]] Convex convex(const Double3& scale) const;
  /// The farthest point along a unit vector.
  [[nodiscard]] Double3 farthest(const Double3& direction) const {
    return convex(no_stretch).support(direction) + direction * radius;
  }
};

/// The way into the cube of a skewed solid.
struct SkewedCube {
  Matrix duals;  // Its columns are the rows of the inverse of the half edges.
  Double3 margin;
  /// True if the solid is nearly flat or a line, though its edges are long. Its faces then meet at
  /// such sharp angles that moving them out by the whole margin would make it far wider.
  bool is_thin;
};
/// The arguments are as for PaddedSolid.
SkewedCube cube_of(const OrientedBox& skewed, const Double3& extent, double error);

// These two use GJK, which needs no cube.

bool is_within(const Solid&, const Double3& point, double distance);

struct ThinEntry {
  double t;  // 0 if the line starts within the distance.
  Double3 normal;
};
/// Where a line first comes within `distance` of the solid.
std::optional<ThinEntry> first_within(const Solid&, const Line&, double distance);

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
    if (solid_.is_skewed) {
      const SkewedCube cube = cube_of(solid_.frame, reach, error);
      duals_ = cube.duals, inverse_ = no_stretch, margin_ = cube.margin;
      if (cube.is_thin) thin_margin_ = touch_tolerance * length(reach) + error + tiny;
      return;
    }
    duals_ = solid_.frame.axes;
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
    return times(transposed_times(duals_, times(point, stretch_) - solid_.frame.center), inverse_);
  }
  [[nodiscard]] Double3 direction_to_cube(const Double3& direction) const {
    return times(transposed_times(duals_, times(direction, stretch_)), inverse_);
  }
  [[nodiscard]] Double3 point_from_cube(const Double3& point) const {
    const Double3 own = solid_.frame.center + solid_.frame.half_edges() * point;
    return {own.x / stretch_.x, own.y / stretch_.y, own.z / stretch_.z};
  }
  /// It is the gradient in model space of the height along `normal` in the cube.
  [[nodiscard]] Double3 normal_from_cube(const Double3& normal) const {
    return times(duals_ * times(normal, inverse_), stretch_);
  }
  [[nodiscard]] const Double3& cube_margin() const { return margin_; }
  /// For a thin solid, whose cube falls short of it, the margin as a distance. Otherwise 0.
  [[nodiscard]] double thin_margin() const { return thin_margin_; }

  // For a sphere or a capsule, in stretched space.
  [[nodiscard]] Double3 from_core(const Double3& point) const {
    return times(point, stretch_) - nearest_on(solid_.axis(), times(point, stretch_));
  }
  [[nodiscard]] double round_margin() const { return margin_.x; }

  [[nodiscard]] bool holds(const Double3& point) const {
    if (thin_margin_ > 0) [[unlikely]]
      return is_within(solid_, point, thin_margin_);
    if (solid_.polytope != nullptr) return solid_.polytope->holds(point_to_cube(point), margin_);
    return length(from_core(point)) <= solid_.radius + round_margin();
  }

 private:
  [[nodiscard]] Double3 girth() const {
    return no_stretch * (solid_.radius + solid_.frame.half_size.y);
  }

  Double3 stretch_;
  Solid solid_;
  Matrix duals_;
  Double3 inverse_, margin_;
  double thin_margin_ = 0;
};

}  // namespace nestbox::detail
