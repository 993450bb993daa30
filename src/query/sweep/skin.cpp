#include "query/sweep/skin.hpp"

#include "convex/sat.hpp"
#include "model/inside.hpp"
#include "query/containment.hpp"
#include "query/midphase/candidates.hpp"

namespace nestbox::detail {
namespace {

/// Where the faces of two meshes lie in each other's planes, no pair of triangles is deep, however
/// far the solids overlap. The middle of one, or a point just behind it, is then deep inside.
bool shares_volume(const Posed& inner, const Convex& triangle, const Matrix& rotation,
                   const Double3& offset, const Posed& outer, double depth) {
  if (!outer.is_solid_mesh()) return false;
  const auto in_host = [&](const Double3& point) {
    return is_deep_inside(outer, rotation * point + offset, depth);
  };
  const Double3 middle = triangle.center();
  if (!inner.is_solid_mesh()) return in_host(middle);
  const Double3 step = unit_or(normal_of(triangle.corners), {}) * (3 * depth);
  return in_host(middle) || std::ranges::any_of(std::array{-step, step}, [&](const Double3& side) {
           return in_host(middle + side) && is_deep_inside(inner, middle + side, depth);
         });
}

bool meshes_share_volume(const Pair& pair, Slots slots, double depth) {
  return pair.a.kind == Posed::Kind::mesh_model &&
         (shares_volume(pair.a, pair.a.convex(slots.a), pair.rotation, pair.offset, pair.b,
                        depth) ||
          shares_volume(pair.b, pair.b.convex(slots.b), transposed(pair.rotation), pair.to_a({}),
                        pair.a, depth));
}

/// A line or a sheet can run through a solid mesh exactly along its edges, and so be deep in no
/// triangle. From where it touches one, the way toward some corner then leads inside.
bool runs_through(const Pair& pair, const Convex& a, const Double3& touch, double depth) {
  const auto is_thin = [&](const Double3& span) { return length(span) + a.radius <= depth; };
  if (!pair.b.is_solid_mesh() || a.corner_count > 1 || a.is_point() ||
      std::none_of(a.spans.begin(), a.spans.begin() + 3, is_thin)) {
    return false;
  }
  bool is_inside = false;
  a.each_vertex([&](const Double3& corner) {
    for (const double share : {0.01, 0.2}) {
      const double step = std::min(length(corner - touch), share * pair.smaller().size);
      is_inside =
          is_inside || is_deep_inside(pair.b, touch + unit_or(corner - touch, {}) * step, depth);
    }
  });
  return is_inside;
}

struct Touch {
  double depth = 0;  // With the skin's margin.
  Slots slots;
};

/// Nothing if the shapes themselves overlap by more than the skin.
std::optional<Touch> deepest_touch(const Pair& pair, const Skin& skin) {
  // Nearer to its surface than this, a mesh cannot tell inside from outside.
  const double sure_depth = std::max(skin.depth, touch_tolerance * pair.larger().size);
  Touch deepest;
  const auto is_too_deep = [&](Candidate candidate) {
    const Convex a = pair.convex_a(candidate);
    const Separation between = separation(a, pair.convex_b(candidate));
    const double depth = skin.margin - between.gap;
    if (depth > deepest.depth ||
        (depth == deepest.depth && pair.parts(candidate) < pair.parts(deepest.slots))) {
      deepest = {depth, candidate};
    }
    if (between.gap > pair.tolerance()) return false;
    return between.gap < -skin.depth || meshes_share_volume(pair, candidate, sure_depth) ||
           runs_through(pair, a, between.on_b, sure_depth);
  };
  const bool overlaps = skin.margin > 0 ? find_within(pair, skin.margin, is_too_deep)
                                        : find_touching(pair, is_too_deep);
  if (overlaps || find_contained(pair, sure_depth)) return std::nullopt;
  return deepest;
}

/// Steps off one surface after another, and backs out of steps that lead inside. In a seam they
/// all do. The steps have a fixed length, so that a mover cannot sink a little with every sweep.
std::optional<Start> step_clear(const Pair& pair, const Skin& skin, const Double3& shift,
                                int steps_left, int& tries_left) {
  if (--tries_left < 0) return std::nullopt;
  const Pair moved = pair.moved(shift);
  const auto touch = deepest_touch(moved, skin);
  if (!touch) return std::nullopt;
  if (touch->depth <= skin.depth) return Start{shift, touch->depth};
  if (steps_left == 0) return std::nullopt;

  const Convex a = moved.convex_a(touch->slots), b = moved.convex_b(touch->slots);
  std::optional<Start> start;
  const auto frees = [&](const Double3& normal) {
    if (normal == Double3{} || gap_along(a, b, normal) < -skin.depth) return false;
    start =
        step_clear(pair, skin, shift + normal * (0.75 * skin.margin), steps_left - 1, tries_left);
    return start.has_value();
  };
  // What is too near to a triangle to have a side is in front of it.
  const Separation between = distance_between(a, b);
  if (between.gap + a.radius + b.radius > 0.6 * skin.depth && frees(between.normal)) return start;
  const double front = std::copysign(1.0, pair.b.scale.x * pair.b.scale.y * pair.b.scale.z);
  for (const Double3& axis : SeparatingAxes(a, b)) {
    if (frees(axis * front) || frees(axis * -front)) return start;
  }
  return std::nullopt;
}

}  // namespace

Skin::Skin(const Pair& pair)
    : Skin(pair.smaller().size, pair.larger().size, pair.smaller().thickness(),
           pair.a.reach + pair.b.reach, largest(max(abs(pair.a.position), abs(pair.b.position)))) {}

std::optional<Start> find_start(const Pair& pair, const Skin& skin) {
  if (pair.least_gap() > skin.margin) return Start{};
  constexpr int max_steps = 4;  // Off three faces of a corner, and one to spare.
  int tries_left = 64;
  return step_clear(pair, skin, {}, max_steps, tries_left);
}

Probe::Probe(const Pair& pair, const Convex& a, const Convex& b)
    : clearance(2 * pair.tolerance() + touch_tolerance * (a.magnitude() + b.magnitude())),
      radius(std::max(0.01 * pair.smaller().size, 64 * clearance)) {}

bool is_exposed(const Pair& pair, const Convex& a, const Convex& b, const Double3& normal) {
  const auto [clearance, radius] = Probe(pair, a, b);
  const Double3 on_b = touching_point(a, b, normal), lift = normal * (radius + clearance);
  const Double3 on_a = on_b + normal * gap_along(a, b, normal);
  return (pair.b.model == nullptr || is_clear(pair.b, on_b + lift, radius)) &&
         (pair.a.model == nullptr || is_clear(pair.a, pair.to_a(on_a - lift), radius));
}

bool leads_inward(const Pair& pair, const Convex& a, const Convex& b, const Double3& normal) {
  return !is_exposed(pair, a, b, normal) && is_exposed(pair, a, b, -normal);
}

Double3 exposed_normal(const Pair& pair, const Convex& a, const Convex& b,
                       const Double3& first_choice, const Double3& velocity, const Skin& skin) {
  std::optional<Double3> covered;
  const auto will_do = [&](const Double3& normal) {
    if (normal == Double3{} || (velocity != Double3{} && dot(normal, velocity) >= 0) ||
        gap_along(a, b, normal) < -(skin.depth + skin.margin)) {
      return false;
    }
    covered = covered.value_or(normal);
    return pair.b.model == nullptr || is_exposed(pair, a, b, normal);
  };
  if (will_do(first_choice)) return first_choice;
  for (const Double3& axis : SeparatingAxes(a, b)) {
    if (will_do(axis)) return axis;
    if (will_do(-axis)) return -axis;
  }
  return covered.value_or(unit_or(first_choice, unit_or(-velocity, {0, 1, 0})));
}

}  // namespace nestbox::detail
