// sweep: checks the start, picks the straight or the turning search, and reports for the caller.
#include "query/ray/ray_primitives.hpp"
#include "query/sweep/time_of_impact.hpp"

namespace nestbox {
namespace detail {
namespace {

/// Drops a spin that changes nothing: a sphere's, or a capsule's about its own axis.
Movement movement_of(const Posed& shape, const Motion& motion) {
  if (motion.rotation == Vec3{}) return {motion.translation, {}};
  const bool is_idle =
      shape.is_round() && cross(shape.rotation * shape.half_size, motion.rotation) == Double3{};
  return {motion.translation, is_idle ? Double3{} : Double3(motion.rotation)};
}

/// The caller will multiply t by a motion in float. On a long one that rounding could pass the
/// skin, and then t is made a little early.
float reported_time(double t, double travel, const Skin& skin) {
  const bool rounding_shows = touch_tolerance * t * travel > skin.depth / 2;
  return static_cast<float>(rounding_shows ? t * (1 - touch_tolerance) : t);
}

/// Rounding makes a slide along a slanted normal sink a little every time. Once that shows, the
/// normal leans against the slide, which then climbs.
Double3 reported_normal(const Double3& normal, const Double3& path, bool has_sunk) {
  const double closing = -dot(path, normal);
  const bool is_glancing = closing * closing < sliding_slope * sliding_slope * length_squared(path);
  if (!(has_sunk || is_glancing) || largest(abs(normal)) == 1) return normal;
  return unit_or(normal - unit_or(path + normal * closing, {}) * lifting_slope, normal);
}

std::optional<Impact> linear_impact(const Pair& pair, const Double3& path, const Skin& skin) {
  auto impact = linear_cast(pair, transposed_times(pair.b.rotation, path), skin);
  if (impact) {
    impact->point = pair.b.rotation * impact->point;
    impact->normal = pair.b.rotation * impact->normal;
  }
  return impact;
}

std::optional<Hit> sweep_pair(const Pair& pair, const Motion& motion_a, const Motion& motion_b,
                              bool b_is_mover) {
  const Movement of_a = movement_of(pair.a, motion_a), of_b = movement_of(pair.b, motion_b);
  const Double3 path = of_a.translation - of_b.translation;
  const bool turns = of_a.spin != Double3{} || of_b.spin != Double3{};
  Skin skin(pair);
  if (turns && pair.smaller().model != nullptr) {  // A larger sheet could slip into its seams.
    skin.margin = std::max(skin.margin, 2 * skin.depth - pair.larger().thickness());
  }
  const auto start = find_start(pair, skin);
  if (!start) {
    return inside_hit(to_point((b_is_mover ? pair.b : pair.a).position), b_is_mover ? -path : path);
  }

  const Pair clear = pair.moved(start->shift);
  const auto impact = turns ? time_of_impact(clear, of_a, of_b, skin, start->depth)
                            : linear_impact(clear, path, skin);
  if (!impact) return std::nullopt;

  const Double3 normal = reported_normal(impact->normal, path, start->depth > skin.depth / 4);
  const double travel = largest(abs(of_a.translation) + abs(of_b.translation)) +
                        largest(abs(of_a.spin)) * pair.a.reach +
                        largest(abs(of_b.spin)) * pair.b.reach;
  const PartPair parts = in_order(pair.parts(impact->slots), b_is_mover);
  return Hit{.t = reported_time(impact->t, travel, skin),
             .point = to_point(impact->point + of_b.translation * impact->t + pair.b.position),
             .normal = to_vec3(b_is_mover ? -normal : normal),
             .part = parts.b,
             .mover_part = parts.a};
}

}  // namespace
}  // namespace detail

std::optional<Hit> sweep(const Shape& mover, const Motion& motion, const Shape& target,
                         const Motion& target_motion) {
  using namespace detail;
  if (!valid(motion) || !valid(target_motion)) return std::nullopt;
  return with_pair(mover, target, [&](const Pair& pair, bool swapped) {
    return sweep_pair(pair, swapped ? target_motion : motion, swapped ? motion : target_motion,
                      swapped);
  });
}

}  // namespace nestbox
