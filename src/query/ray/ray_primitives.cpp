#include "query/ray/ray_primitives.hpp"

#include "convex/box_filters.hpp"
#include "convex/ray_box.hpp"
#include "convex/ray_round.hpp"
#include "query/point/holds.hpp"
#include "query/simple_pair.hpp"
#include "query/validity.hpp"

namespace nestbox::detail {
namespace {

bool is_within_reach(const Ray& ray, double t) {
  return static_cast<float>(t) <= std::min(ray.max_t, std::numeric_limits<float>::max());
}

// `Answer` is a hit, or for raycast_any a bool.

template <class Answer, class Make>
Answer answer_with(const Make& make_hit) {
  if constexpr (std::is_same_v<Answer, bool>) {
    return true;
  } else {
    return make_hit();
  }
}

template <class Answer>
Answer starts_inside(const Ray& ray) {
  return answer_with<Answer>([&] { return inside_hit(ray.origin, ray.direction); });
}

template <class Answer, class Round>
Answer cast_at(const Ray& ray, const Round& shape) {
  const SimplePair pair(ray.origin, shape);
  const auto core = pair.core_b();
  const double error = double_error * (l1_norm(pair.offset) + 2 * pair.extent);
  const double tolerance = touch_tolerance * pair.radius + error;
  // What is invalid misses too, so the check of that can wait.
  if (passes_by(pair.offset - core.center, ray.direction, core, pair.radius + 2 * tolerance) ||
      !valid(ray) || !valid(shape))
    return {};
  const double reach = pair.extent + pair.band;
  if (length_squared(pair.offset) <= reach * reach && holds(shape, ray.origin))
    return starts_inside<Answer>(ray);
  const RoundEntry entry = round_entry(pair.offset, ray.direction, core, pair.radius, tolerance);
  if (!(entry.t > 0) || !is_within_reach(ray, entry.t)) return {};
  return answer_with<Answer>([&] {
    const Double3 travel = Double3(ray.direction) * entry.t,
                  outward = pair.offset + travel - entry.on_core;
    if (touch_tolerance * pair.radius <= error)
      return ray_hit(ray, entry.t, pair.radius > error ? outward : Double3{});
    return Hit{.t = static_cast<float>(entry.t),
               .point = to_point(travel + ray.origin),
               .normal = to_vec3(outward * (1 / pair.radius))};
  });
}

template <class Answer>
Answer cast_at(const Ray& ray, const Box& box) {
  const SimplePair pair(ray.origin, box);
  const FaceEntry entry(pair.offset, ray.direction, box, 0, 0);
  if (entry.verdict == Verdict::no || !valid(ray) || !valid(box)) return {};
  if (entry.verdict == Verdict::unsure) return static_cast<Answer>(general_raycast(ray, box));
  const auto face = pair.reach_face(ray.direction, entry.axis, 0);
  if (!is_within_reach(ray, face.first)) return {};
  return answer_with<Answer>([&] {
    return Hit{.t = static_cast<float>(face.first),
               .point = to_point(Double3(ray.direction) * face.first + ray.origin),
               .normal = to_vec3(face.second)};
  });
}

/// A valid ray comes here only if it has no direction.
template <class Answer>
[[gnu::noinline]] Answer cast_at(const Ray& ray, const Instance& instance) {
  return valid(ray) && valid(instance) && holds(instance, ray.origin) ? starts_inside<Answer>(ray)
                                                                      : Answer{};
}

template <class Answer>
Answer cast_at_any_kind(const Ray& ray, const Shape& shape) {
  return std::visit([&](const auto& held) { return cast_at<Answer>(ray, held); },
                    Access::held(shape));
}

}  // namespace

std::optional<Hit> general_raycast(const Ray& ray, const Box& box) {
  if (holds(box, ray.origin)) return inside_hit(ray.origin, ray.direction);
  if (ray.direction == Vec3{}) return std::nullopt;
  const OrientedBox unpacked(box);
  const double error = double_error * largest(abs(unpacked.center - ray.origin));
  const auto hit = hit_box({ray.origin, ray.direction}, unpacked,
                           unpacked.margin() + Double3{error, error, error});
  if (!hit || !is_within_reach(ray, hit->t)) return std::nullopt;
  return ray_hit(ray, hit->t, hit->normal);
}

[[gnu::flatten]] std::optional<Hit> cast_without_tree(const Ray& ray, const Shape& shape) {
  return cast_at_any_kind<std::optional<Hit>>(ray, shape);
}

[[gnu::flatten]] bool hits_without_tree(const Ray& ray, const Shape& shape) {
  return cast_at_any_kind<bool>(ray, shape);
}

}  // namespace nestbox::detail
