// Rays against the shapes that need no tree.
#pragma once

#include <nestbox/queries.hpp>
#include <optional>
#include <tuple>

#include "math/vector.hpp"
#include "query/first_few.hpp"

namespace nestbox::detail {

/// Takes any shape but a valid model, and that too if the ray is invalid or has no direction.
std::optional<Hit> cast_without_tree(const Ray&, const Shape&);
/// The same, without working out the hit.
bool hits_without_tree(const Ray&, const Shape&);

struct HitOrder {
  bool operator()(const Hit& a, const Hit& b) const {
    return std::tuple(a.t, !a.started_inside, a.part) < std::tuple(b.t, !b.started_inside, b.part);
  }
};
using HitList = FirstFew<Hit, HitOrder>;

/// What a cast reports when it starts at `point`, inside its target.
inline Hit inside_hit(const Point& point, const Double3& motion) {
  return {.point = point, .normal = to_vec3(unit_or(-motion, {0, 1, 0})), .started_inside = true};
}

/// The hit at `t`. Where the surface has no normal, the hit's is against the ray.
inline Hit ray_hit(const Ray& ray, double t, const Double3& normal) {
  const Double3 direction = ray.direction;
  const Double3 outward = length_squared(normal) > 0 ? normal : -direction;
  return {.t = static_cast<float>(t),
          .point = to_point(direction * t + ray.origin),
          .normal = to_vec3(outward * (1 / length(outward)))};
}

}  // namespace nestbox::detail
