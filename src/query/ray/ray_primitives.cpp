#include "query/ray/ray_primitives.hpp"

#include "convex/ray_box.hpp"
#include "math/nearest.hpp"
#include "query/validity.hpp"

namespace nestbox::detail {
namespace {

/// When the line comes within `radius` of the origin, or passes nearest if that is within
/// `tolerance` more. Working from the nearest point keeps the digits that b^2 - 4ac would lose.
std::optional<double> enter_sphere(const Line& line, double radius, double tolerance) {
  const double speed_squared = length_squared(line.direction);
  if (speed_squared == 0) return std::nullopt;
  const double nearest = -dot(line.origin, line.direction) / speed_squared;
  const double miss = length(line.at(nearest));
  if (nearest < 0 || miss > radius + tolerance) return std::nullopt;
  return nearest - std::sqrt(std::max(0.0, (radius - miss) * (radius + miss)) / speed_squared);
}

std::optional<Hit> hit_within_reach(const Ray& ray, double t, const Double3& normal) {
  const Hit hit = ray_hit(ray, t, normal);
  return hit.t <= ray.max_t && hit.t < infinity ? std::optional(hit) : std::nullopt;
}

// The ray and the shape are valid; the ray has a direction, and starts outside.

std::optional<Hit> cast_from_outside(const Ray& ray, const Capsule& capsule) {
  const Line line{Double3(ray.origin) - capsule.a, ray.direction};
  const Double3 axis = Double3(capsule.b) - capsule.a;
  const double error = double_error * largest(abs(line.origin) + abs(axis));
  const double tolerance = touch_tolerance * capsule.radius + error;

  std::optional<double> first = enter_sphere(line, capsule.radius, tolerance);
  if (const double square = length_squared(axis); square > 0) {
    const auto consider = [&](double t) { first = std::min(t, first.value_or(t)); };
    const auto across = [&](const Double3& v) { return v - axis * (dot(v, axis) / square); };
    if (const auto t =
            enter_sphere({line.origin - axis, line.direction}, capsule.radius, tolerance)) {
      consider(*t);
    }
    const Line end_on{across(line.origin), across(line.direction)};
    if (const auto t = enter_sphere(end_on, capsule.radius, tolerance); t && *t >= 0) {
      if (const double along = dot(line.at(*t), axis); along >= 0 && along <= square) consider(*t);
    }
  }
  if (!first) return std::nullopt;

  const double t = std::max(*first, 0.0);
  const Double3 outward = line.at(t) - nearest_on_segment(line.at(t), {}, axis);
  return hit_within_reach(ray, t, capsule.radius > error ? outward : Double3{});
}

std::optional<Hit> cast_from_outside(const Ray& ray, const Box& box) {
  const OrientedBox unpacked(box);
  const double error = double_error * largest(abs(unpacked.center - ray.origin));
  const auto hit = hit_box({ray.origin, ray.direction}, unpacked,
                           unpacked.margin() + Double3{error, error, error});
  return hit ? hit_within_reach(ray, hit->t, hit->normal) : std::nullopt;
}

}  // namespace

std::optional<Hit> cast_without_tree(const Ray& ray, const Shape& shape) {
  if (!valid(ray) || !valid(shape)) return std::nullopt;
  if (contains(shape, ray.origin)) return inside_hit(ray.origin, ray.direction);
  if (ray.direction == Vec3{}) return std::nullopt;
  if (const auto* box = shape.get_if<Box>()) return cast_from_outside(ray, *box);
  if (const auto* capsule = shape.get_if<Capsule>()) return cast_from_outside(ray, *capsule);
  const auto* sphere = shape.get_if<Sphere>();
  const Sphere round = sphere != nullptr ? *sphere : Sphere{*shape.get_if<Point>(), 0};
  return cast_from_outside(ray, Capsule{round.center, round.center, round.radius});
}

}  // namespace nestbox::detail
