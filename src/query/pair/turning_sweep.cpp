// Time is cut into slices in which the motion is nearly straight. A padded straight sweep finds the
// parts that come near in a slice, and conservative advancement (Mirtich 1996) follows each pair.
#include "query/pair/turning_sweep.hpp"

#include <numbers>

#include "query/pair/candidates.hpp"
#include "query/pair/flight.hpp"

namespace nestbox::detail {
namespace {

class TurningSweep {
 public:
  TurningSweep(const Pair& pair, const Movement& of_a, const Movement& of_b, const Skin& skin,
               double start_depth)
      : pair_(pair),
        a_{{}, pair.a.position - pair.b.position, of_a.translation - of_b.translation, of_a.spin},
        b_{{}, {}, {}, of_b.spin},
        skin_(skin),
        blocking_depth_(std::max(skin.depth / 4, start_depth)) {}

  std::optional<Impact> run() {
    auto window =
        window_within(a_.pivot, a_.velocity, 1.01 * (pair_.a.reach + pair_.b.reach) + skin_.margin);
    if (!window) return std::nullopt;
    if (a_.velocity == Double3{} && (a_.spin == Double3{} || b_.spin == Double3{})) {
      window->end = std::min(window->end, 2 * std::numbers::pi / length(a_.spin + b_.spin));
    }

    double t = window->begin;
    for (double slice = window->end - t; t < window->end && !first_;) {
      const double end = std::min(t + slice, window->end);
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

  static Posed posed_at(Posed shape, const Flying& flying, double t) {
    shape.position = flying.pivot + flying.velocity * t;
    shape.rotation = rotation_by(flying.spin * t) * shape.rotation;
    return shape;
  }

  /// Padding that is small beside the parts gains nothing by being smaller still.
  [[nodiscard]] double fine_padding() const {
    double padding = std::numeric_limits<double>::infinity();
    for (const Posed* shape : {&pair_.a, &pair_.b}) {
      if (shape->model == nullptr) continue;
      padding = std::min(padding, 0.5 * shape->size / std::sqrt(shape->model->part_count));
    }
    return std::max(padding, 0.02 * pair_.smaller().size);
  }

  /// Returns false if the slice is too long to tell.
  bool search_slice(double begin, double end) {
    const double middle = (begin + end) / 2, half = (end - begin) / 2;
    const Posed a = posed_at(pair_.a, a_, middle), b = posed_at(pair_.b, b_, middle);
    const Pair pair{a, b};
    const bool a_is_guest = &pair.smaller() == &a;
    const Posed& small = pair.smaller();
    const Flying guest = (a_is_guest ? a_ : b_).after(middle),
                 host = (a_is_guest ? b_ : a_).after(middle);

    const Double3 center = small.position + small.rotation * small.middle();
    const double padding = straying(guest, host, center, small.size - small.radius, half);
    const Double3 velocity =
        transposed_times(b.rotation, guest.velocity_at(center) - host.velocity_at(center));
    const Double3 path = velocity * (a_is_guest ? end - begin : begin - end);
    const bool is_fine = padding <= fine_padding() || (steps_left_ -= steps_per_slice) <= 0;

    const double whole = 1;
    const bool is_crowded = find_swept(
        pair.moved(path * -0.5), path, padding + skin_.margin, whole, [&](Candidate candidate) {
          if (is_fine) follow(candidate, begin, first_ ? first_->t : end);
          return !is_fine || (steps_left_ <= 0 && first_ && first_->t == begin);
        });
    steps_left_ -= is_fine ? steps_per_slice : 0;
    return is_fine || !is_crowded;
  }

  [[nodiscard]] std::pair<Flying, Flying> flying(Slots slots) const {
    std::pair parts(a_, b_);
    parts.first.piece =
        pair_.a.piece(slots.a).turned(pair_.a.rotation).moved(a_.pivot).grown(skin_.margin);
    parts.second.piece = pair_.b.piece(slots.b).turned(pair_.b.rotation);
    return parts;
  }

  /// Steps up to a touch, and then on into the skin. If the parts go on sinking there, the touch
  /// is one that they move into.
  void follow(Slots slots, double t, double end) {
    const auto [start_a, start_b] = flying(slots);
    const double touching = pair_.tolerance(), noise = touching / 64;
    double last_clear = t;
    std::optional<Separation> before;
    for (;;) {
      const Flying a = start_a.after(t), b = start_b.after(t);
      const Separation now = separation(a.piece, b.piece);
      const bool is_sinking = before && now.gap < before->gap - noise;
      // Two flat things that pass through each other are never deep, but they change sides.
      const bool has_crossed =
          before && before->gap <= touching && dot(now.normal, before->normal) < -0.99;
      if ((is_sinking && now.gap < -blocking_depth_) || has_crossed || --steps_left_ < 0) break;
      if (now.gap >= -noise || !is_sinking) last_clear = t;
      if (t >= end) {
        if (end == last_clear || !first_ || end != first_->t) return;
        break;
      }
      const double floor =
          now.gap > touching ? 0 : std::min(now.gap, -blocking_depth_) - skin_.depth / 32;
      t = std::min(end, t + safe_time(a, b, now.normal, floor, end - t));
      before = now;
    }
    if (!first_ || std::pair(static_cast<float>(last_clear), pair_.parts(slots)) <
                       std::pair(static_cast<float>(first_->t), pair_.parts(first_->slots))) {
      first_ = {last_clear, slots};
    }
  }

  [[nodiscard]] Impact describe(const Stop& stop) const {
    const Posed a = posed_at(pair_.a, a_, stop.t), b = posed_at(pair_.b, b_, stop.t);
    const Pair pair{a, b};
    const Separation touch = separation(pair.piece_a(stop.slots), pair.piece_b(stop.slots));
    const Double3 point = b.rotation * touch.on_b;
    const Double3 velocity = a_.after(stop.t).velocity_at(point) - b_.velocity_at(point);
    const Impact impact =
        impact_of(pair, stop.slots, touch, transposed_times(b.rotation, velocity), skin_);
    return {stop.t, stop.slots, b.rotation * impact.point, b.rotation * impact.normal};
  }

  static constexpr int steps_per_slice = 4;

  const Pair& pair_;
  Flying a_, b_;  // At t = 0, without pieces. b's pivot is the origin.
  Skin skin_;
  double blocking_depth_;
  int steps_left_ = max_sweep_steps;
  std::optional<Stop> first_;
};

}  // namespace

std::optional<Impact> sweep_turning(const Pair& pair, const Movement& of_a, const Movement& of_b,
                                    const Skin& skin, double start_depth) {
  return TurningSweep(pair, of_a, of_b, skin, start_depth).run();
}

}  // namespace nestbox::detail
