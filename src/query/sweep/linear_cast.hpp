// A sweep with no rotation, which is exact.
#pragma once

#include "convex/cast.hpp"
#include "query/internal_edges.hpp"
#include "query/sweep/start.hpp"

namespace nestbox::detail {

/// In b's frame, as it is at time t.
struct Impact {
  double t = 0;
  Slots slots;
  Double3 point, normal;  // The normal is from b toward a.
};

/// Describes the touch of two parts of a pair that is posed at the time of impact.
Impact impact_of(const Pair&, Slots, const Separation& touch, const Double3& velocity, const Skin&);

/// The times in [0, 1] at which the line offset + t * path is within `radius` of the origin.
struct Window {
  double begin, end;
};
std::optional<Window> window_within(const Double3& offset, const Double3& path, double radius);

/// How near the centers of two shapes must come for a hit, whatever the skin.
inline double bounding_reach(double sizes, double farthest) {
  return sweep_bound_growth * sizes + 2 * position_error * farthest;
}

/// The times at which the bounding spheres of a pair are that near.
std::optional<Window> window_of(const Pair&, const Double3& path);

/// The first touch that `a` moves into, on its way by `path`. It is at a Start.
std::optional<Impact> linear_cast(const Pair&, const Double3& path, const Skin&);
/// The same, for a caller that has the pair's window already.
std::optional<Impact> linear_cast(const Pair&, const Double3& path, const Window&, const Skin&);

/// Whether `a` is a capsule that moves no farther than its own size, and `b` a mesh. Neither may be
/// so thin that it could pass through the other within the skin.
inline bool is_short_cast(const Pair& pair, const Double3& path, const Skin& skin) {
  return pair.a.kind == Posed::Kind::capsule && pair.b.kind == Posed::Kind::mesh_model &&
         skin.margin == 0 && pair.a.radius > 2 * skin.depth &&
         length_squared(path) <= pair.a.size * pair.a.size;
}

/// For such a pair, find_start and linear_cast would look at much the same triangles. This does
/// the work of both in one search.
struct ShortCast {
  std::optional<Start> start;
  std::optional<Impact> impact;
};
ShortCast short_cast(const Pair&, const Double3& path, const Skin&);

}  // namespace nestbox::detail
