// sweep: checks the start, picks the linear cast or the search for a time of impact, and reports.
#include "query/dispatch.hpp"
#include "query/filtered.hpp"
#include "query/general.hpp"
#include "query/one_sided.hpp"
#include "query/ray/ray_primitives.hpp"
#include "query/sweep/simple_cast.hpp"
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

/// The caller will multiply t by the motions in float, which moves the shapes by up to `rounding`
/// for each unit of t. Where that could pass the skin, the hit is early by as much, along its
/// normal.
float reported_time(double t, double rounding, double closing, const Skin& skin) {
  if (!(t * rounding > skin.depth / 2)) return static_cast<float>(t);
  return static_cast<float>(rounding < closing ? t * (1 - rounding / closing) : 0);
}

double rounding_along(const Double3& normal, const Motion& motion, const Motion& other) {
  return touch_tolerance *
         dot(abs(normal), abs(Double3(motion.translation)) + abs(Double3(other.translation)));
}

/// Rounding makes a slide along a slanted normal sink a little every time. Once that shows, the
/// normal leans against the slide, which then climbs.
Double3 reported_normal(const Double3& normal, const Double3& path, bool has_sunk) {
  const double closing = -dot(path, normal);
  const bool is_glancing = closing * closing < sliding_slope * sliding_slope * length_squared(path);
  if (!(has_sunk || is_glancing) || largest(abs(normal)) == 1) return normal;
  return unit_or(normal - unit_or(path + normal * closing, {}) * lifting_slope, normal);
}

std::optional<Impact> in_world_axes(const Pair& pair, std::optional<Impact> impact) {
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
  const Double3 local_path = transposed_times(pair.b.rotation, path);
  const auto window = turns ? Window{0, 1} : window_of(pair, local_path);
  if (!window) return std::nullopt;
  Skin skin(pair);
  if (turns && pair.smaller().model != nullptr) {  // A larger sheet could slip into its seams.
    skin.margin = std::max(skin.margin, 2 * skin.depth - pair.larger().thickness());
  }
  if (turns && pair.a.kind == Posed::Kind::box_model && pair.b.is_solid_mesh()) {
    // So could one flat box of many, along the mesh's edges.
    const double thinnest = pair.a.model->least_half_size * smallest(abs(pair.a.scale));
    skin.margin = std::max(skin.margin, 2 * skin.depth - thinnest);
  }
  const bool is_short = !turns && is_short_cast(pair, local_path, skin);
  const ShortCast quick = is_short ? short_cast(pair, local_path, skin) : ShortCast{};
  const auto start = is_short ? quick.start : find_start(pair, skin);
  if (!start) {
    return inside_hit(to_point((b_is_mover ? pair.b : pair.a).position), b_is_mover ? -path : path);
  }

  const Pair clear = pair.moved(start->shift);
  const auto straight = [&] {
    if (is_short) return quick.impact;
    return start->shift == Double3{} ? linear_cast(pair, local_path, *window, skin)
                                     : linear_cast(clear, local_path, skin);
  };
  auto impact = turns ? time_of_impact(clear, of_a, of_b, skin, start->depth)
                      : in_world_axes(pair, straight());
  if (!impact) return std::nullopt;
  // The mover itself is not shifted, and must not end up deeper for that.
  if (const double speed = -dot(path, impact->normal); speed > 0) {
    const double excess = dot(pair.b.rotation * start->shift, impact->normal) - skin.margin;
    impact->t = std::max(0.0, impact->t - std::max(excess, 0.0) / speed);
  }
  const Double3 normal = reported_normal(impact->normal, path, start->depth > skin.depth / 4);
  const double swing =
      largest(abs(of_a.spin)) * pair.a.reach + largest(abs(of_b.spin)) * pair.b.reach;
  const double rounding = rounding_along(normal, motion_a, motion_b) + touch_tolerance * swing;
  // With a spin the gap closes at no steady rate, and the time of impact has stopped short already.
  const double closing = turns ? rounding / touch_tolerance : -dot(path, impact->normal);
  const PartPair parts = in_order(pair.parts(impact->slots), b_is_mover);
  const float t = reported_time(impact->t, rounding, closing, skin);
  // If it stops early, the point stays with the smaller shape.
  const Double3 early = (&pair.smaller() == &pair.a ? of_a : of_b).translation * (t - impact->t);
  return Hit{
      .t = t,
      .point = to_point(impact->point + of_b.translation * impact->t + early + pair.b.position),
      .normal = to_vec3(b_is_mover ? -normal : normal),
      .part = parts.b,
      .mover_part = parts.a};
}

struct Sweep {
  using Answer = std::optional<Hit>;
  static constexpr bool is_ordered = true;
  const Shape &mover, &target;
  const Motion &motion, &target_motion;

  [[nodiscard]] Answer general() const {
    return general_sweep(mover, motion, target, target_motion);
  }

  /// The path of a, relative to b. Nothing if either has a spin that matters.
  template <class A, class B>
  [[nodiscard]] std::optional<Double3> straight_path(bool swapped) const {
    const Motion &of_a = swapped ? target_motion : motion, &of_b = swapped ? motion : target_motion;
    if ((!is_centered<A> && of_a.rotation != Vec3{}) ||
        (!is_centered<B> && of_b.rotation != Vec3{}))
      return std::nullopt;
    return Double3(of_a.translation) - of_b.translation;
  }

  template <class A, class B>
  [[nodiscard]] bool rules_out(const SimplePair<A, B>& pair, bool swapped) const {
    const auto path = straight_path<A, B>(swapped);
    return path && surely_misses(pair, *path);
  }

  template <class A, class B>
  [[nodiscard]] Answer simple(const SimplePair<A, B>& pair, bool swapped) const {
    const auto straight = straight_path<A, B>(swapped);
    if (!straight || !valid(motion) || !valid(target_motion)) return general();
    const Double3& path = *straight;
    const SimpleCast cast = cast_simple(pair, path);
    switch (cast.outcome) {
      case SimpleCast::Outcome::miss: return std::nullopt;
      case SimpleCast::Outcome::unsure: return general();
      case SimpleCast::Outcome::started_inside:
        return inside_hit(to_point(swapped ? pair.origin : position_of(pair.shape_a)),
                          swapped ? -path : path);
      case SimpleCast::Outcome::hit: break;
    }
    const Skin skin = skin_of(pair);
    const Double3 normal = reported_normal(cast.normal, path, cast.depth > skin.depth / 4);
    const double rounding = rounding_along(normal, motion, target_motion);
    const Double3 of_b = (swapped ? motion : target_motion).translation;
    const float t = reported_time(cast.t, rounding, -dot(path, cast.normal), skin);
    const Double3 early = (pair.size_b() < pair.size_a() ? of_b : of_b + path) * (t - cast.t);
    return Hit{.t = t,
               .point = to_point(cast.point + of_b * cast.t + early + pair.origin),
               .normal = to_vec3(swapped ? -normal : normal)};
  }
};

std::optional<Hit> sweep_parts(const Shape& mover, const Motion& motion, const Shape& target,
                               const Motion& target_motion, const PartFilter* filter) {
  if (!valid(motion) || !valid(target_motion)) return std::nullopt;
  return with_culled_pair(
      mover, target,
      [&](const Pair& pair, bool swapped) {
        return sweep_pair(pair, swapped ? target_motion : motion, swapped ? motion : target_motion,
                          swapped);
      },
      filter);
}

}  // namespace

std::optional<Hit> general_sweep(const Shape& mover, const Motion& motion, const Shape& target,
                                 const Motion& target_motion) {
  return sweep_parts(mover, motion, target, target_motion, nullptr);
}

std::optional<Hit> filtered_sweep(const Shape& mover, const Motion& motion, const Shape& target,
                                  const Motion& target_motion, PartFilter filter) {
  if (target.get_if<Instance>() != nullptr)
    return sweep_parts(mover, motion, target, target_motion, &filter);
  return filter(no_part) ? sweep(mover, motion, target, target_motion) : std::nullopt;
}

}  // namespace detail

std::optional<Hit> sweep(const Shape& mover, const Motion& motion, const Shape& target,
                         const Motion& target_motion) {
  return detail::dispatch(detail::Sweep{mover, target, motion, target_motion}, mover, target);
}

}  // namespace nestbox
