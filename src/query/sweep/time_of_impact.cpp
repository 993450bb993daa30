// Time is cut into slices in which the motion is nearly straight. The midphase finds the parts that
// may touch in a slice, and conservative advancement (Mirtich 1996) follows each pair.
#include "query/sweep/time_of_impact.hpp"

#include <numbers>

#include "query/midphase/find_turning.hpp"
#include "query/one_sided.hpp"
#include "query/sweep/separating_plane.hpp"

namespace nestbox::detail {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;

/// Within this much rotation, a sweep takes as long as it needs. Beyond, it has a budget of work.
constexpr double unlimited_rotation = 4 * full_turn;
/// The budget, and what each kind of work takes from it, roughly in proportion to its time.
constexpr int work_budget = 1 << 22, plane_work = 1, step_work = 16, slice_work = 64;
/// Over a longer slice, the midphase would rule out next to nothing.
constexpr double max_slice_rotation = 4;
/// Most hits of shapes at rest come at once, and bounds are tightest in a short slice. So the first
/// takes this share of the time, or this many radians, and the next may take the rest.
constexpr double first_slice = 0.25, first_slice_rotation = 0.25;
/// A slice is short enough once paths bend by less than this share of the smaller shape's size...
constexpr double fine_size_share = 0.02;
/// ...or of the size of a part, since bounds that are tight beside the parts gain no more.
constexpr double fine_part_share = 0.5;
/// How many planes are tried on the whole shapes. The first few that part anything are the best.
constexpr int max_whole_planes = 4;

// Shares of the skin. A touch blocks once it sinks a little further than it started, but before the
// skin is used up. A step aims a little beyond that depth, so that it gets there.
constexpr double blocking_sink = 0.25, max_blocking_depth = 0.75, overshoot = 1.0 / 32;
/// Gaps that differ by this share of the touch tolerance are the same.
constexpr double gap_noise = 1.0 / 64;
/// Normals are along one line if their cosine is above this.
constexpr double same_line_cosine = 0.99;

class TimeOfImpact {
 public:
  TimeOfImpact(const Pair& pair, const Movement& of_a, const Movement& of_b, const Skin& skin,
               double start_depth)
      : pair_(pair),
        a_{{}, pair.b.rotation * pair.offset, of_a.translation - of_b.translation, of_a.spin},
        b_{{}, {}, {}, of_b.spin},
        skin_(skin),
        blocking_depth_(
            std::min(start_depth + blocking_sink * skin.depth, max_blocking_depth * skin.depth)),
        standoff_(touch_tolerance * ((of_a.spin != Double3{} ? pair.a.reach : 0) +
                                     (of_b.spin != Double3{} ? pair.b.reach : 0))) {}

  std::optional<Impact> run() {
    auto window = window_within(
        a_.pivot, a_.velocity, sweep_bound_growth * (pair_.a.reach + pair_.b.reach) + skin_.margin);
    if (!window) return std::nullopt;
    const double spin = length(a_.spin) + length(b_.spin);
    if (a_.velocity == Double3{} && (a_.spin == Double3{} || b_.spin == Double3{})) {
      window->end = std::min(window->end, full_turn / spin);
    }
    end_ = window->end;
    unlimited_until_ = window->begin + unlimited_rotation / spin;

    double t = window->begin;
    if (pair_.b.model == nullptr) {
      follow(Slice(*this, t, end_), {});
    } else {
      double length = std::min(first_slice * (end_ - t), first_slice_rotation / spin);
      for (double growth = 1 / first_slice; t < end_ && !first_; growth = 2) {
        const double end = std::min(t + std::min(length, max_slice_rotation / spin), end_);
        if (end == t) unlimited_until_ = t;  // Too fast for double, so only the budget ends it.
        const bool is_done = search(Slice(*this, t, end));
        length = (end - t) * (is_done ? growth : 0.5);
        if (is_done) t = end;
      }
    }
    return first_ ? std::optional(describe(*first_)) : std::nullopt;
  }

 private:
  struct Stop {
    double t;
    Slots slots;
  };

  /// A span of time, and the shapes as they are at its beginning.
  struct Slice {
    double begin, end;
    Posed a, b;
    MovingPart of_a, of_b;  // Without parts.

    Slice(const TimeOfImpact& sweep, double from, double to)
        : begin(from),
          end(to),
          a(posed_at(sweep.pair_.a, sweep.a_, from)),
          b(posed_at(sweep.pair_.b, sweep.b_, from)),
          of_a{{}, a.position, sweep.a_.velocity, sweep.a_.spin},
          of_b(sweep.b_) {}
  };

  static Posed posed_at(Posed shape, const MovingPart& moving, double t) {
    shape.viewpoint.reset();  // Faces turn toward the other shape, and away again.
    shape.position = moving.pivot + moving.velocity * t;
    const Double3 rotation = moving.spin * t;
    if (rotation != Double3{}) shape.rotation = rotation_by(rotation) * shape.rotation;
    return shape;
  }

  /// Takes work from the budget, and returns false if there is none left.
  bool spend(int work, double t) {
    if (t >= unlimited_until_ && work_left_ > 0) work_left_ -= work;
    return work_left_ > 0;
  }

  [[nodiscard]] bool is_fine(const Slice& slice) const {
    double part_size = infinity;
    for (const Posed* shape : {&pair_.a, &pair_.b}) {
      if (shape->model == nullptr || shape->size == 0) continue;
      part_size = std::min(part_size, shape->size / std::sqrt(shape->model->part_count));
    }
    const Posed& small = pair_.smaller();
    const bool is_a = &small == &pair_.a;
    return max_deviation(is_a ? slice.of_a : slice.of_b, is_a ? slice.of_b : slice.of_a,
                         small.reach - small.radius, slice.end - slice.begin) <=
           std::max({fine_part_share * part_size, fine_size_share * small.size,
                     skin_.margin + standoff_});
  }

  /// Returns false if the slice is too long to tell.
  bool search(const Slice& slice) {
    const Pair pair{slice.a, slice.b};
    if (!spend(slice_work, slice.begin)) {
      find_within(pair, infinity, [&](Slots near) { return first_ = {slice.begin, near}, true; });
      return true;
    }
    const double time = slice.end - slice.begin;
    const auto in_b = [&](const Double3& v) {
      return transposed_times(slice.b.rotation, v * time);
    };
    const RelativeMotion motion{in_b(a_.velocity), in_b(a_.spin), in_b(b_.spin)};
    const double reach = skin_.margin + standoff_;
    double limit = 1;
    if (!is_fine(slice)) {
      return !find_turning(pair, motion, reach, limit, [](Slots) { return true; });
    }

    const std::pair<Posed, Posed> seen = culled(slice);
    std::optional<SeparatingPlane> plane;
    find_turning({seen.first, seen.second, pair.rotation, pair.offset}, motion, reach, limit,
                 [&](Slots slots) {
                   if (!would_be_first(slice.begin, slots)) return false;
                   if (plane && spend(plane_work, slice.begin) &&
                       plane->parts(slots, clear_depth(), skin_.depth)) {
                     return false;
                   }
                   const std::optional<Double3> normal = follow(slice, slots);
                   if (first_) {
                     // A little later, so that parts that tie in float still come up.
                     limit =
                         time > 0 ? (first_->t * (1 + touch_tolerance) - slice.begin) / time : 0;
                     return work_left_ <= 0;
                   }
                   if (!normal) return false;
                   plane.emplace(pair, slice.of_a, slice.of_b, *normal, time, skin_.margin);
                   return parts_shapes(slice, slots, *normal);
                 });
    return true;
  }

  /// The shapes at the beginning of a slice, with back faces hidden. While they touch, those stay
  /// as they were, so that what has come through from behind can go on.
  std::pair<Posed, Posed> culled(const Slice& slice) {
    Posed a = slice.a, b = slice.b;
    if (has_one_side(a, b) && !pair_overlaps({a, b})) {
      cull_back_faces(a, b);
      viewpoints_ = {a.viewpoint, b.viewpoint};
    }
    a.viewpoint = viewpoints_[0], b.viewpoint = viewpoints_[1];
    return {a, b};
  }

  /// Whether a plane keeps the whole shapes apart from here on, in which case the sweep is over.
  bool parts_shapes(const Slice& slice, Slots slots, const Double3& normal) {
    if (whole_planes_left_ == 0) return false;
    --whole_planes_left_;
    const SeparatingPlane plane({slice.a, slice.b}, slice.of_a, slice.of_b, normal,
                                end_ - slice.begin, skin_.margin);
    if (!plane.parts_shapes(slots, clear_depth())) return false;
    end_ = slice.begin;
    return true;
  }

  [[nodiscard]] double noise() const { return gap_noise * pair_.tolerance(); }
  /// Parts that overlap by no more than this do not block.
  [[nodiscard]] double clear_depth() const { return blocking_depth_ - noise(); }

  /// Times tie as floats, and then the lowest parts win.
  [[nodiscard]] bool would_be_first(double t, Slots slots) const {
    return !first_ || std::pair(static_cast<float>(t), pair_.parts(slots)) <
                          std::pair(static_cast<float>(first_->t), pair_.parts(first_->slots));
  }

  [[nodiscard]] std::pair<MovingPart, MovingPart> moving(const Slice& slice, Slots slots) const {
    const auto part = [](const Posed& shape, PartSlot slot, const MovingPart& motion) {
      return MovingPart{shape.convex(slot).rotated(shape.rotation).moved(motion.pivot),
                        motion.pivot, motion.velocity, motion.spin};
    };
    std::pair parts(part(slice.a, slots.a, slice.of_a), part(slice.b, slots.b, slice.of_b));
    parts.first.convex.radius += skin_.margin;
    return parts;
  }

  /// Flat parts that pass through each other are never deep. They keep the side that they came
  /// from, or else the one that is outside.
  [[nodiscard]] bool is_wrong_side(Slots slots, double t, const Double3& normal,
                                   const Double3& came_from) const {
    if (std::abs(dot(normal, came_from)) > same_line_cosine) return dot(normal, came_from) < 0;
    const Posed a = posed_at(pair_.a, a_, t), b = posed_at(pair_.b, b_, t);
    const Pair pair{a, b};
    return leads_inward(pair, pair.convex_a(slots), pair.convex_b(slots),
                        transposed_times(b.rotation, normal));
  }

  /// Steps up to a touch, and then on into the skin. If the parts go on sinking there, the touch
  /// is one that they move into, and they stop at the last time before they began to sink.
  /// Returns their first normal if that alone kept them apart.
  std::optional<Double3> follow(const Slice& slice, Slots slots) {
    const auto [start_a, start_b] = moving(slice, slots);
    double t = slice.begin, last_clear = t, deepest = blocking_depth_;
    std::optional<double> gap_before;
    Double3 came_from;
    for (int steps = 0; spend(step_work, t); ++steps) {
      if (steps == work_budget / step_work) unlimited_until_ = t, work_left_ = 0;
      const MovingPart a = start_a.after(t - slice.begin), b = start_b.after(t - slice.begin);
      Separation now = separation(a.convex, b.convex);
      if (now.gap > skin_.depth) {
        came_from = now.normal;
      } else if (lie_flat(a.convex, b.convex, now.normal, skin_) &&
                 is_wrong_side(slots, t, now.normal, came_from)) {
        now = {gap_along(a.convex, b.convex, -now.normal), -now.normal};
      }

      if (!gap_before) deepest = std::max(deepest, noise() - now.gap);
      if (now.gap < -deepest) break;
      if (now.gap >= standoff_ - noise() || now.gap >= gap_before.value_or(now.gap) - noise()) {
        last_clear = t;
      }
      if (t >= slice.end || !would_be_first(last_clear, slots)) return std::nullopt;

      const double left = slice.end - t;
      const bool is_apart = now.gap > standoff_ + pair_.tolerance();
      const double floor = is_apart ? standoff_ : -deepest - overshoot * skin_.depth;
      double step = safe_time(a, b, now.normal, floor, left);
      if (steps > 0 && step < left) {
        step = std::max(step, safe_time_across_edges(a, b, now.normal, floor, left));
      }
      if (step == left && (is_apart || safe_time(a, b, now.normal, -deepest, left) == left)) {
        return steps == 0 ? std::optional(now.normal) : std::nullopt;
      }
      if (is_apart && !would_be_first(t + step, slots)) return std::nullopt;
      t = step == left ? slice.end : t + step;
      gap_before = now.gap;
    }
    if (would_be_first(last_clear, slots)) first_ = {last_clear, slots};
    return std::nullopt;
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

  const Pair& pair_;
  MovingPart a_, b_;  // At t = 0, without parts. b's pivot is the origin.
  Skin skin_;
  double blocking_depth_;  // Parts that sink deeper than this are moving into each other.
  double standoff_;        // The gap to stop at. The caller will round the rotations to float.
  double end_ = 0;         // Nothing can touch after this.
  double unlimited_until_ = 0;
  int work_left_ = work_budget, whole_planes_left_ = max_whole_planes;
  std::optional<Stop> first_;
  std::array<std::optional<Viewpoint>, 2> viewpoints_{pair_.a.viewpoint, pair_.b.viewpoint};
};

}  // namespace

std::optional<Impact> time_of_impact(const Pair& pair, const Movement& of_a, const Movement& of_b,
                                     const Skin& skin, double start_depth) {
  return TimeOfImpact(pair, of_a, of_b, skin, start_depth).run();
}

}  // namespace nestbox::detail
