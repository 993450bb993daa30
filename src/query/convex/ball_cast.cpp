// The ball's center is a ray, cast at a slab over the face, three cylinders and three spheres.
#include "query/convex/ball_cast.hpp"

#include <limits>

namespace nestbox::detail {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

/// When offset + t * path gets that short. Its nearest point keeps digits that b^2 - 4ac loses.
double time_within(const Double3& offset, const Double3& path, double radius_squared) {
  const double slowness = 1 / length_squared(path), nearest = -dot(offset, path) * slowness;
  const double room = radius_squared - length_squared(offset + path * nearest);
  return room >= 0 ? nearest - std::sqrt(room * slowness) : never;
}

std::optional<Landing> land_on_face(const Double3& center, double radius, const Double3& path,
                                    const Corners& triangle) {
  const Double3 area = normal_of(triangle);
  const double square = length_squared(area), rate = dot(path, area);
  const double span =
      length_squared(triangle[1] - triangle[0]) + length_squared(triangle[2] - triangle[0]);
  if (rate == 0 || !(square > 1e-16 * span * span)) return std::nullopt;  // A sliver has no plane.

  const Double3 normal = area * std::copysign(1 / std::sqrt(square), -rate);
  const double t = (radius - dot(center - triangle[0], normal)) / dot(path, normal);
  const Double3 point = center + path * t - normal * radius;
  const auto within = [&](int i, int j) {
    return dot(cross(triangle[j] - triangle[i], point - triangle[i]), area);
  };
  if (!(smallest({within(0, 1), within(1, 2), within(2, 0)}) >= 0)) return std::nullopt;
  return Landing{t, {0, normal, point}};
}

}  // namespace

std::optional<Landing> first_on_line(const Double3& center, double radius, const Double3& path,
                                     const Corners& triangle) {
  if (const auto landing = land_on_face(center, radius, path, triangle)) return landing;

  double first = never;
  Double3 point;
  for (int i = 0; i < 3; ++i) {
    const Double3 offset = center - triangle[i], edge = triangle[i == 2 ? 0 : i + 1] - triangle[i];
    if (const double t = time_within(offset, path, radius * radius); t < first) {
      first = t, point = triangle[i];
    }
    const double square = length_squared(edge);
    const double t = time_within(cross(offset, edge), cross(path, edge), radius * radius * square);
    const double along = dot(offset + path * t, edge);
    if (t < first && along > 0 && along < square) {
      first = t, point = triangle[i] + edge * (along / square);
    }
  }
  if (first == never) return std::nullopt;
  return Landing{first, {0, unit_or(center + path * first - point, {}), point}};
}

}  // namespace nestbox::detail
