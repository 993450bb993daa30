// Where a line enters a sphere, a cylinder or a capsule.
#pragma once

#include <limits>

#include "convex/cores.hpp"

namespace nestbox::detail {

inline constexpr double never = std::numeric_limits<double>::infinity();

/// How the line offset + t * path passes the origin. Working from its nearest point keeps the
/// digits that b^2 - 4ac would lose. With no path, that point is at t = 0.
struct Approach {
  double inverse_square, nearest, miss_squared;

  Approach(const Double3& offset, const Double3& path)
      : inverse_square(1 / (length_squared(path) + tiny_speed)),
        nearest(-dot(offset, path) * inverse_square),
        miss_squared(length_squared(offset + path * nearest)) {}

  /// The same, seen along an axis through the origin. Lengths are multiplied by the axis's.
  static Approach to_axis(const Double3& offset, const Double3& path, const Double3& axis) {
    return {cross(offset, axis), cross(path, axis)};
  }

  /// Half the time that it spends within a radius, which is 0 if it stays outside.
  [[nodiscard]] double half_chord(double radius_squared) const {
    return std::sqrt(at_least(radius_squared - miss_squared, 0) * inverse_square);
  }
  [[nodiscard]] double entry(double radius_squared) const {
    return nearest - half_chord(radius_squared);
  }
};

/// Whether the line stays farther than `reach` from the core. `offset` is from its center.
inline bool passes_by(const Double3& offset, const Double3& path, const PointCore& /*core*/,
                      double reach) {
  return length_squared(cross(offset, path)) > reach * reach * length_squared(path);
}

/// Seen along the line, this is the distance from a point to a segment.
inline bool passes_by(const Double3& offset, const Double3& path, const SegmentCore& core,
                      double reach) {
  const Double3 moment = cross(offset, path), across = cross(core.half, path);
  const double square = length_squared(across), along = dot(moment, across);
  const double share = clamped_share(along, square);
  return length_squared(moment - across * share) > reach * reach * length_squared(path);
}

/// When a line enters a rounded core, or passes nearest if that is within `tolerance` of it; or
/// `never`. The time is negative if the line starts inside, or is past it.
struct RoundEntry {
  double t;
  Double3 on_core;  // The nearest point then.
};

inline RoundEntry round_entry(const Double3& origin, const Double3& path, const PointCore& core,
                              double radius, double tolerance) {
  const Approach line(origin - core.center, path);
  const double reach = radius + tolerance;
  return {line.miss_squared <= reach * reach ? line.entry(radius * radius) : never, core.center};
}

/// A line enters a capsule by the sphere that is nearest to where it enters the cylinder.
inline RoundEntry round_entry(const Double3& origin, const Double3& path, const SegmentCore& core,
                              double radius, double tolerance) {
  const Approach line = Approach::to_axis(origin - core.center, path, core.half);
  const double square = radius * radius * length_squared(core.half);
  const auto by_sphere = [&](const Double3& center) {
    return round_entry(origin, path, PointCore{center}, radius, tolerance);
  };
  RoundEntry first = by_sphere(nearest_on(core, origin + path * line.entry(square)));
  if (line.miss_squared < square) return first;
  // A line that runs along the side, within the tolerance, meets an end first.
  for (const RoundEntry& end :
       {by_sphere(core.center + core.half), by_sphere(core.center - core.half)}) {
    if (end.t > 0 && (end.t < first.t || first.t <= 0)) first = end;
  }
  return first;
}

}  // namespace nestbox::detail
