// The linear cast of two simple shapes. It settles a clear miss, a square hit, a deep start, and a
// mover that rests and slides. Near the limits between those it is not sure.
#pragma once

#include "convex/box_filters.hpp"
#include "convex/ray_round.hpp"
#include "query/simple_pair.hpp"
#include "query/skin.hpp"

namespace nestbox::detail {

struct SimpleCast {
  enum class Outcome { miss, hit, started_inside, unsure };

  Outcome outcome;
  // Of a hit, in the world's axes. The point is on b, from b's position.
  double t = 0;
  Double3 normal{}, point{};
  double depth = 0;  // How far the mover had sunk into the skin.
};

template <class A, class B>
Skin skin_of(const SimplePair<A, B>& pair) {
  const double a = pair.size_a(), b = pair.size_b();
  return {std::min(a, b), std::max(a, b), b < a ? pair.of_b.thickness : pair.of_a.thickness, a + b,
          largest(max(abs(pair.origin), abs(position_of(pair.shape_a))))};
}

/// No less than the skin's margin, and quicker to work out.
template <class A, class B>
double rough_margin(const SimplePair<A, B>& pair) {
  return pair.band + 2 * position_error * l1_norm(pair.origin) + pair_error * l1_norm(pair.offset);
}

/// For any pair, by conservative advancement or SAT.
template <class A, class B>
class SimpleCaster {
 public:
  using enum SimpleCast::Outcome;

  [[gnu::noinline, gnu::flatten]] static SimpleCast cast(const A& a, const B& b,
                                                         const Double3& path) {
    return SimpleCaster(a, b, path).run();
  }

 private:
  struct Touch {
    SimpleCast::Outcome outcome;
    double t = 0;
    Separation between{};
  };

  SimpleCaster(const A& a, const B& b, const Double3& path)
      : pair_(a, b), path_(pair_.to_frame(path)) {}

  [[nodiscard]] SimpleCast run() const {
    Touch touch = first_touch();
    if (touch.outcome == unsure) touch = from_the_start();
    if (touch.outcome != hit) return {touch.outcome};
    const Double3& normal = touch.between.normal;
    const auto point = plunges(touch)
                           ? pair_.touching_point(moved(a_, path_ * touch.t), b_, touch.between)
                           : std::nullopt;
    if (!point) return {unsure};
    return {hit, touch.t, pair_.normal_to_world(normal),
            pair_.to_world(*point + normal * pair_.of_b.radius), skin_.margin - touch.between.gap};
  }

  /// For shapes that start apart. Otherwise it is unsure.
  [[nodiscard]] Touch first_touch() const {
    if constexpr (SimplePair<A, B>::is_two_boxes) {
      if (skin_.margin > 0) return {unsure};
      const BoxCast cast = cast_boxes(a_, path_, b_, band_ + skin_.depth);
      if (cast.surely_misses) return {miss};
      const bool is_sure = cast.enter > 0 && cast.enter <= 1 && cast.normal != Double3{};
      return {is_sure ? hit : unsure, cast.enter, {0, cast.normal}};
    } else {
      // Newton's method on the distance in closed form. Each step goes up to a separating plane.
      constexpr int max_steps = 16;  // More than these are needed only at a graze.
      double t = 0;
      for (int step = 0; step < max_steps; ++step) {
        Separation now = pair_.separation(moved(a_, path_ * t), b_, skin_.margin / 2);
        const double gap = now.gap - skin_.margin, closing = -dot(path_, now.normal);
        if (now.cores_meet) break;
        if (gap <= cast_arrival * pair_.band) return {step > 0 ? hit : unsure, t, now};
        if (gap - at_least(closing, 0) * (1 - t) > band_) return {miss};
        if (closing * (1 - t) <= gap) break;
        t += gap / closing;
      }
      return {unsure};
    }
  }

  [[nodiscard]] Touch from_the_start() const {
    const Separation start = pair_.separation(a_, b_, skin_.margin / 2);
    const double noise = band_ * cast_arrival;
    const bool has_normal = start.normal != Double3{};
    if (start.gap < -skin_.depth - (has_normal ? noise : band_)) return {started_inside};
    const double depth = skin_.margin - start.gap, closing = -dot(path_, start.normal);
    if (!has_normal || !(depth < skin_.depth / 2)) return {unsure};
    if (closing <= 0) return {miss};

    const double speed = length(path_),
                 last_depth = depth + closing * (1 + skin_.look_ahead / speed);
    if (closing < sliding_slope / 2 * speed && last_depth < skin_.depth / 2 - noise) return {miss};
    return {depth >= 0 && !start.cores_meet ? hit : unsure, 0, start};
  }

  /// Whether the mover goes on through the skin, which rules out a graze.
  [[nodiscard]] bool plunges(const Touch& touch) const {
    const double closing = -dot(path_, touch.between.normal), depth = plunge_aim * skin_.depth;
    const double slack = skin_.look_ahead * closing;
    if (!(closing > 0 && depth * depth * length_squared(path_) <= slack * slack)) return false;
    const auto later = moved(a_, path_ * (touch.t + depth / closing));
    const double reach = pair_.radius + skin_.margin - plunge_depth * skin_.depth;
    if constexpr (SimplePair<A, B>::is_two_boxes) {
      return best_axis(later, b_, 0).gap < reach;
    } else {
      return reach > 0 && nearest_points(later, b_).distance_squared() < reach * reach;
    }
  }

  SimplePair<A, B> pair_;
  Double3 path_;
  decltype(pair_.core_a()) a_ = pair_.core_a();
  decltype(pair_.core_b()) b_ = pair_.core_b();
  Skin skin_ = skin_of(pair_);
  double band_ = pair_.band + pair_error * l1_norm(pair_.offset);
};

// `path` is a's, relative to b, in the world's axes. A point or a sphere is cast as a ray.

/// How far a path must go on under a face to be through the skin.
template <class A>
double plunge_length(const SimplePair<A, Box>& pair) {
  return 2 * (rough_margin(pair) + sweep_skin * pair.radius);
}

template <class A>
FaceEntry face_entry(const SimplePair<A, Box>& pair, const Double3& path) {
  return {pair.offset, path, pair.shape_b, pair.radius + rough_margin(pair), plunge_length(pair)};
}

template <class A, class B>
bool surely_misses(const SimplePair<A, B>& pair, const Double3& path) {
  if constexpr (!is_centered<A>) {
    const double reach = pair.extent + rough_margin(pair),
                 t = clamped(Approach(pair.offset, path).nearest, 0, 1);
    return length_squared(pair.offset + path * t) > reach * reach;
  } else if constexpr (SimplePair<A, B>::has_box) {
    return face_entry(pair, path).verdict == Verdict::no;
  } else {
    return passes_by(pair.offset, path, pair.core_b(), pair.radius + rough_margin(pair));
  }
}

template <class A, class B>
SimpleCast cast_simple(const SimplePair<A, B>& pair, const Double3& path) {
  using enum SimpleCast::Outcome;
  if constexpr (is_centered<A> && SimplePair<A, B>::has_box) {
    const FaceEntry entry = face_entry(pair, path);
    if (entry.verdict == Verdict::yes) {
      const double radius = pair.radius + skin_of(pair).margin;
      const auto [t, normal] = pair.reach_face(path, entry.axis, radius);
      if (dot(path, normal) * (t - 1) > plunge_length(pair))
        return {hit, t, normal, pair.offset + path * t - normal * radius};
    }
  } else if constexpr (is_centered<A>) {
    const auto core = pair.core_b();
    const double margin = rough_margin(pair);
    const Skin skin = skin_of(pair);
    const double radius = pair.radius + skin.margin;
    const auto entry = round_entry(pair.offset, path, core, radius, 0);
    if (const double t = entry.t; t > 0 && t < 1) {
      const Double3& on_core = entry.on_core;
      const Double3 center = pair.offset + path * t;
      // Shapes too small for the rounding of the path have no normal but that.
      const Double3 normal =
          radius > margin ? (center - on_core) * (1 / radius) : unit_or(-path, {});
      const bool is_square = radius > margin
                                 ? skin.plunges(radius, 0, normal, path, 1 - t)
                                 : cross(pair.offset, path) == Double3{} && pair.extent == 0;
      if (is_square) return {hit, t, normal, on_core + normal * pair.of_b.radius};
    }
  }
  return SimpleCaster<A, B>::cast(pair.shape_a, pair.shape_b, path);
}

}  // namespace nestbox::detail
