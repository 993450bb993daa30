// The sphere's center is a ray, cast at a slab over the face, three cylinders and three spheres.
#include "convex/sphere_cast.hpp"

#include <limits>
#include <utility>

namespace nestbox::detail {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

/// When offset + t * path enters the sphere. Starting from its nearest point keeps digits that b^2
/// - 4ac loses.
double time_within(const Double3& offset, const Double3& path, double radius_squared) {
  const double inverse_square = 1 / length_squared(path),
               nearest = -dot(offset, path) * inverse_square;
  const double room = radius_squared - length_squared(offset + path * nearest);
  return room >= 0 ? nearest - std::sqrt(room * inverse_square) : never;
}

std::optional<CastHit> cast_at_face(const Double3& center, double radius, const Double3& path,
                                    const Corners& triangle) {
  const Double3 area = normal_of(triangle);
  const double square = length_squared(area), rate = dot(path, area);
  const double span =
      length_squared(triangle[1] - triangle[0]) + length_squared(triangle[2] - triangle[0]);
  if (rate == 0 || !(square > sliver_square * span * span))
    return std::nullopt;  // A sliver has no plane.

  const Double3 normal = area * std::copysign(1 / std::sqrt(square), -rate);
  const double t = (radius - dot(center - triangle[0], normal)) / dot(path, normal);
  const Double3 point = center + path * t - normal * radius;
  const auto within = [&](int i, int j) {
    return dot(cross(triangle[j] - triangle[i], point - triangle[i]), area);
  };
  if (!(smallest({within(0, 1), within(1, 2), within(2, 0)}) >= 0)) return std::nullopt;
  return CastHit{t, {0, normal, point}};
}

/// The time and the point. A line that enters the cylinder beyond an end can meet only that end.
std::pair<double, Double3> cast_at_edge(const Double3& center, double radius, const Double3& path,
                                        const Double3& from, const Double3& to) {
  const Double3 offset = center - from, edge = to - from, across = cross(path, edge);
  const double miss = dot(offset, across), square = length_squared(edge);
  double along = 0;  // If the path is parallel to the edge, the next edge tests the other end.
  if (length_squared(across) > parallel_path_square * square * length_squared(path)) {
    if (miss * miss > radius * radius * length_squared(across)) return {never, {}};
    const double t = time_within(cross(offset, edge), across, radius * radius * square);
    if (t == never) return {never, {}};
    along = dot(offset + path * t, edge);
    if (along > 0 && along < square) return {t, from + edge * (along / square)};
  }
  const Double3& end = along > 0 ? to : from;
  return {time_within(center - end, path, radius * radius), end};
}

}  // namespace

std::optional<CastHit> cast_sphere(const Double3& center, double radius, const Double3& path,
                                   const Corners& triangle) {
  if (const auto hit = cast_at_face(center, radius, path, triangle)) return hit;

  double first = never;
  Double3 point;
  for (int i = 0; i < 3; ++i) {
    const auto [t, on_edge] =
        cast_at_edge(center, radius, path, triangle[i], triangle[(i + 1) % 3]);
    if (t < first) first = t, point = on_edge;
  }
  if (first == never) return std::nullopt;
  return CastHit{first, {0, unit_or(center + path * first - point, {}), point}};
}

}  // namespace nestbox::detail
