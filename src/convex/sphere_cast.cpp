// The sphere's center is a ray, cast at a slab over the face, three cylinders and three spheres.
#include "convex/sphere_cast.hpp"

#include <utility>

#include "convex/ray_round.hpp"

namespace nestbox::detail {
namespace {

std::optional<CastHit> cast_at_face(const Double3& center, double radius, const Double3& path,
                                    const Corners& triangle) {
  const Double3 area = normal_of(triangle);
  const double square = length_squared(area), rate = dot(path, area);
  if (rate == 0 || is_sliver(triangle)) return std::nullopt;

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
    const double t = Approach::to_axis(offset, path, edge).entry(radius * radius * square);
    along = dot(offset + path * t, edge);
    if (along > 0 && along < square) return {t, from + edge * (along / square)};
  }
  const Double3& end = along > 0 ? to : from;
  return {round_entry(center, path, PointCore{end}, radius, 0).t, end};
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
