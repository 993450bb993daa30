// The cores of the simple shapes: what is left of them without their radius. The closed forms take
// these, in the frame of the second shape.
#pragma once

#include "math/oriented_box.hpp"

namespace nestbox::detail {

struct PointCore {
  Double3 center;
};

struct SegmentCore {
  Double3 center, half;
};

/// A box in its own frame. In any other it is an OrientedBox.
struct CenteredBox {
  static constexpr Double3 center{};
  Double3 half_size;
};

template <class Core>
Core moved(Core core, const Double3& step) {
  core.center += step;
  return core;
}

/// along / whole, limited to [-1, 1]. `whole` is a squared length, and may be zero. It is known
/// early, so its inverse is ready before `along` is.
inline double clamped_share(double along, double whole) {
  return clamped(along * (1 / (whole + tiny_speed)), -1, 1);
}

// The core's point that is nearest to another.
inline Double3 nearest_on(const PointCore& core, const Double3& /*point*/) { return core.center; }
inline Double3 nearest_on(const SegmentCore& core, const Double3& point) {
  return core.center +
         core.half * clamped_share(dot(point - core.center, core.half), length_squared(core.half));
}
inline Double3 nearest_on(const CenteredBox& box, const Double3& point) {
  return clamped(point, box.half_size);
}
inline Double3 nearest_on(const OrientedBox& box, const Double3& point) {
  return box.center + box.axes * clamped(box.to_local(point), box.half_size);
}

// Whether an edge of one may lie along an edge or a face of the other, to within `slack`, so that
// they can touch at more than one point.
inline bool may_lie_flat(const SegmentCore& a, const SegmentCore& b, double slack) {
  return length_squared(cross(a.half, b.half)) <=
         slack * slack * (length_squared(a.half) + length_squared(b.half));
}
inline bool may_lie_flat(const SegmentCore& a, const CenteredBox& /*b*/, double slack) {
  return smallest(abs(a.half)) <= slack;
}
inline bool may_lie_flat(const OrientedBox& a, const CenteredBox& b, double slack) {
  return smallest(min(min(abs(a.axes[0]), abs(a.axes[1])), abs(a.axes[2]))) *
             largest(max(a.half_size, b.half_size)) <=
         slack;
}

struct NearestPoints {
  Double3 on_a, on_b;

  [[nodiscard]] double distance_squared() const { return length_squared(on_a - on_b); }
};

template <class B>
NearestPoints nearest_points(const PointCore& a, const B& b) {
  return {a.center, nearest_on(b, a.center)};
}

/// Starts at the point of a's line that is nearest to b's, and projects there and back (Lumelsky
/// 1985). Cross products keep the digits of nearly parallel lines.
inline NearestPoints nearest_points(const SegmentCore& a, const SegmentCore& b) {
  const Double3 normal = cross(a.half, b.half);
  const double share =
      clamped_share(dot(cross(b.center - a.center, b.half), normal), length_squared(normal));
  const Double3 on_b = nearest_on(b, a.center + a.half * share);
  return {nearest_on(a, on_b), on_b};
}

/// The squared distance along the segment has a derivative that rises, and is linear between the
/// places where the segment crosses the planes of the faces. This brackets its root among those.
inline NearestPoints nearest_points(const SegmentCore& a, const CenteredBox& b) {
  const auto slope_at = [&](double share) {
    const Double3 point = a.center + a.half * share;
    return dot(point - nearest_on(b, point), a.half);
  };
  double low = -1, high = 1;
  const auto narrow = [&](double plane, double center, double inverse) {
    const double share = clamped((plane - center) * inverse, -1, 1);
    // Shifted out of range by its sign, a share moves just one end of the bracket, with no branch.
    const double sign = std::copysign(1.0, slope_at(share));
    low = std::max(low, share - (sign + 1));
    high = std::min(high, share - (sign - 1));
  };
  const auto narrow_by_slab = [&](double half_size, double center, double half) {
    const double inverse = 1 / (half + std::copysign(tiny_speed, half));
    narrow(-half_size, center, inverse), narrow(half_size, center, inverse);
  };
  narrow_by_slab(b.half_size.x, a.center.x, a.half.x);
  narrow_by_slab(b.half_size.y, a.center.y, a.half.y);
  narrow_by_slab(b.half_size.z, a.center.z, a.half.z);
  const double falling = at_least(-slope_at(low), 0), rising = at_least(slope_at(high), 0);
  const Double3 on_a =
      a.center + a.half * (low + (high - low) * (falling / (falling + rising + tiny_speed)));
  return {on_a, nearest_on(b, on_a)};
}

}  // namespace nestbox::detail
