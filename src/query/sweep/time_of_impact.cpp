// Time is cut into slices in which the motion is nearly straight. A padded straight sweep finds the
// parts that come near in a slice, and conservative advancement (Mirtich 1996) follows each pair.
#include "query/sweep/time_of_impact.hpp"

#include <numbers>

#include "convex/motion_bound.hpp"
#include "query/midphase/candidates.hpp"

namespace nestbox::detail {
namespace {

class TimeOfImpact {
 public:
  TimeOfImpact(const Pair& pair, const Movement& of_a, const Movement& of_b, const Skin& skin,
               double start_depth)
      : pair_(pair),
        a_{{}, pair.b.rotation * pair.offset, of_a.translation - of_b.translation, of_a.spin},
        b_{{}, {}, {}, of_b.spin},
        skin_(skin),
        blocking_depth_(std::min(start_depth + skin.depth / 4, 0.75 * skin.depth)),
        standoff_(touch_tolerance * ((of_a.spin != Double3{} ? pair.a.reach : 0) +
                                     (of_b.spin != Double3{} ? pair.b.reach : 0))) {}

  std::optional<Impact> run() {
    auto window = window_within(
        a_.pivot, a_.velocity, sweep_bound_growth * (pair_.a.reach + pair_.b.reach) + skin_.margin);
    if (!window) return std::nullopt;
    if (a_.velocity == Double3{} && (a_.spin == Double3{} || b_.spin == Double3{})) {
      window->end = std::min(window->end, 2 * std::numbers::pi / length(a_.spin + b_.spin));
    }

    double t = window->begin;
    for (double slice = window->end - t; t < window->end && !first_;) {
      const double end = steps_left_ > 0 ? std::min(t + slice, window->end) : window->end;
      const bool is_done = search_slice(t, end);
      slice = (end - t) * (is_done ? 2 : 0.5);
      if (is_done) t = end;
    }
    return first_ ? std::optional(describe(*first_)) : std::nullopt;
  }

 private:
  struct Stop {
    double t;
    Slots slots;
  };

  static Posed posed_at(Posed shape, const MovingPart& moving, double t) {
    shape.position = moving.pivot + moving.velocity * t;
    shape.rotation = rotation_by(moving.spin * t) * shape.rotation;
    return shape;
  }

  /// Padding that is small beside the parts gains nothing by being smaller still.
  [[nodiscard]] double fine_padding() const {
    double padding = std::numeric_limits<double>::infinity();
    for (const Posed* shape : {&pair_.a, &pair_.b}) {
      if (shape->model == nullptr || shape->size == 0) continue;
      padding = std::min(padding, 0.5 * shape->size / std::sqrt(shape->model->part_count));
    }
    return std::max({padding, 0.02 * pair_.smaller().size, skin_.margin + standoff_});
  }

  /// Returns false if the slice is too long to tell.
  bool search_slice(double begin, double end) {
    const double middle = (begin + end) / 2, half = (end - begin) / 2;
    const Posed a = posed_at(pair_.a, a_, middle), b = posed_at(pair_.b, b_, middle);
    const Pair pair{a, b};
    const bool a_is_smaller = &pair.smaller() == &a;
    const Posed& small = pair.smaller();
    const MovingPart mover = (a_is_smaller ? a_ : b_).after(middle),
                     base = (a_is_smaller ? b_ : a_).after(middle);

    const Double3 center = small.position + small.rotation * small.middle();
    const double padding = max_deviation(mover, base, center, small.size - small.radius, half);
    const Double3 velocity =
        transposed_times(b.rotation, mover.velocity_at(center) - base.velocity_at(center));
    const Double3 path = velocity * (a_is_smaller ? end - begin : begin - end);
    const bool is_fine = padding <= fine_padding() || (steps_left_ -= steps_per_slice) <= 0;

    const double whole = 1;
    const bool is_crowded =
        find_swept(pair.moved(path * -0.5), path, padding + skin_.margin + standoff_, whole,
                   [&](Candidate candidate) {
                     if (is_fine) follow(candidate, begin, end);
                     return !is_fine || (steps_left_ <= 0 && first_ && first_->t == begin);
                   });
    steps_left_ -= is_fine ? steps_per_slice : 0;
    return is_fine || !is_crowded;
  }

  [[nodiscard]] std::pair<MovingPart, MovingPart> moving(Slots slots) const {
    std::pair parts(a_, b_);
    parts.first.convex =
        pair_.a.convex(slots.a).rotated(pair_.a.rotation).moved(a_.pivot).grown(skin_.margin);
    parts.second.convex = pair_.b.convex(slots.b).rotated(pair_.b.rotation);
    return parts;
  }

  /// Flat parts that pass through each other are never deep. They keep the side that they came
  /// from, or else the one that is outside.
  [[nodiscard]] bool is_wrong_side(Slots slots, double t, const Double3& normal,
                                   const Double3& came_from) const {
    if (std::abs(dot(normal, came_from)) > 0.99) return dot(normal, came_from) < 0;
    const Posed a = posed_at(pair_.a, a_, t), b = posed_at(pair_.b, b_, t);
    const Pair pair{a, b};
    return leads_inward(pair, pair.convex_a(slots), pair.convex_b(slots),
                        transposed_times(b.rotation, normal));
  }

  /// Steps up to a touch, and then on into the skin. If the parts go on sinking there, the touch
  /// is one that they move into, and this returns the last time before they began to sink.
  std::optional<double> time_blocked(Slots slots, double t, double end) {
    const auto [start_a, start_b] = moving(slots);
    const double touching = pair_.tolerance(), noise = touching / 64;
    double last_clear = t, deepest = blocking_depth_;
    std::optional<double> gap_before;
    Double3 came_from;
    while (--steps_left_ >= 0) {
      const MovingPart a = start_a.after(t), b = start_b.after(t);
      Separation now = separation(a.convex, b.convex);
      if (now.gap > skin_.depth) {
        came_from = now.normal;
      } else if (lie_flat(a.convex, b.convex, now.normal, skin_) &&
                 is_wrong_side(slots, t, now.normal, came_from)) {
        now = {gap_along(a.convex, b.convex, -now.normal), -now.normal};
      }

      if (!gap_before) deepest = std::max(deepest, noise - now.gap);
      if (now.gap < -deepest) break;
      if (now.gap >= standoff_ - noise || now.gap >= gap_before.value_or(now.gap) - noise) {
        last_clear = t;
      }
      if (t >= end || (first_ && last_clear > first_->t * (1 + touch_tolerance))) {
        return std::nullopt;
      }
      const double floor = now.gap > standoff_ + touching ? standoff_ : -deepest - skin_.depth / 32;
      t = std::min(end, t + safe_time(a, b, now.normal, floor, end - t));
      gap_before = now.gap;
    }
    return last_clear;
  }

  void follow(Slots slots, double begin, double end) {
    const auto t = time_blocked(slots, begin, end);
    if (t &&
        (!first_ || std::pair(static_cast<float>(*t), pair_.parts(slots)) <
                        std::pair(static_cast<float>(first_->t), pair_.parts(first_->slots)))) {
      first_ = {*t, slots};
    }
  }

  [[nodiscard]] Impact describe(const Stop& stop) const {
    const Posed a = posed_at(pair_.a, a_, stop.t), b = posed_at(pair_.b, b_, stop.t);
    const Pair pair{a, b};
    const Separation touch = separation(pair.convex_a(stop.slots), pair.convex_b(stop.slots));
    const Double3 point = b.rotation * touch.on_b;
    const Double3 velocity = a_.after(stop.t).velocity_at(point) - b_.velocity_at(point);
    const Impact impact =
        impact_of(pair, stop.slots, touch, transposed_times(b.rotation, velocity), skin_);
    return {stop.t, stop.slots, b.rotation * impact.point, b.rotation * impact.normal};
  }

  static constexpr int steps_per_slice = 4;

  const Pair& pair_;
  MovingPart a_, b_;  // At t = 0, without parts. b's pivot is the origin.
  Skin skin_;
  double blocking_depth_;  // Parts that sink deeper than this are moving into each other.
  double standoff_;        // The gap to stop at. The caller will round the rotations to float.
  int steps_left_ = max_sweep_steps;
  std::optional<Stop> first_;
};

}  // namespace

std::optional<Impact> time_of_impact(const Pair& pair, const Movement& of_a, const Movement& of_b,
                                     const Skin& skin, double start_depth) {
  return TimeOfImpact(pair, of_a, of_b, skin, start_depth).run();
}

}  // namespace nestbox::detail
