#include "query/sweep/linear_cast.hpp"

#include "convex/ray_round.hpp"
#include "convex/sat.hpp"
#include "query/midphase/kernels.hpp"
#include "query/shared_volume.hpp"

namespace nestbox::detail {
namespace {

class LinearCast {
 public:
  LinearCast(const Pair& pair, const Double3& path, const Window& window, const Skin& skin)
      : pair_(pair.moved(path * window.begin)),
        path_(path * (window.end - window.begin)),
        window_(window),
        skin_(skin) {}

  std::optional<Impact> run() {
    find_swept(pair_, path_, skin_.margin, limit_, [&](Candidate candidate) {
      if (candidate.a != mover_slot_) mover_ = mover_at(candidate), mover_slot_ = candidate.a;
      consider(mover_, pair_.convex_b(candidate), candidate);
      return false;
    });
    return first_impact();
  }

  ShortCast run_short() {
    const double level = 2 * touch_tolerance * length(path_);
    const Double3 &center = mover_.corners[0], &half = mover_.spans[0];
    const double square = length_squared(half), lift = dot(path_, half);
    const Convex low_end{.corners = {center - half}, .radius = mover_.radius};
    const Convex high_end{.corners = {center + half}, .radius = mover_.radius};
    double depth = 0;
    const auto is_too_deep = [&](Candidate candidate) {
      const Convex b = pair_.convex_b(candidate);
      // To a triangle that stays beyond one end, the capsule is a sphere, which has a closed form.
      const auto [low, high] = b.project_spans(half);
      const double middle = dot(center, half), shift = lift * limit_;
      const Convex& a = high - middle <= std::min(shift, 0.0) - square  ? low_end
                        : low - middle >= std::max(shift, 0.0) + square ? high_end
                                                                        : mover_;
      if (candidate.earliest == 0) {
        const Separation at_start = distance_between(a, b);
        depth = std::max(depth, -at_start.gap);
        if (depth > skin_.depth) return true;
        // The gap is convex in time, so if it does not begin to close, it never does.
        if (-dot(path_, at_start.normal) <= level) return false;
      }
      consider(a, b, candidate);
      return false;
    };
    const auto search = [&](Visit kept) {
      return search_along_capsule(pair_, path_, limit_, kept);
    };
    if (with_filters(pair_, is_too_deep, search) || find_contained(pair_, sure_depth(pair_, skin_)))
      return {};
    return {Start{{}, depth}, first_impact()};
  }

 private:
  [[nodiscard]] std::optional<Impact> first_impact() const {
    if (!first_) return std::nullopt;
    Impact impact = first_->is_square ? square_impact()
                                      : impact_of(pair_.moved(path_ * first_->t), slots_,
                                                  first_->touch, path_, skin_);
    impact.t = time_of(*first_);
    return impact;
  }

  [[nodiscard]] double time_of(const CastHit& hit) const {
    return window_.begin + hit.t * (window_.end - window_.begin);
  }

  [[nodiscard]] Impact square_impact() const {
    const Double3& normal = first_->touch.normal;
    return {0, slots_,
            touching_point(pair_.convex_a(slots_).moved(path_ * first_->t), pair_.convex_b(slots_),
                           normal),
            normal};
  }

  [[nodiscard]] Convex mover_at(Slots slots) const {
    return pair_.convex_a(slots).grown(skin_.margin);
  }

  void consider(const Convex& a, const Convex& b, const Candidate& slots) {
    if (is_shielded(a, b, slots)) return;
    const auto hit = cast(a, path_, b, {slots.earliest, limit_, tolerance_, skin_.depth});
    if (!hit || !is_first(*hit, slots) || only_grazes(a, b, *hit)) return;
    first_ = hit, slots_ = slots;
    // A little later, so that parts that tie in float still come up.
    limit_ =
        std::min(1.0, hit->t + touch_tolerance * time_of(*hit) / (window_.end - window_.begin));
  }

  /// Parts that share the corner or edge of the first touch tie with it, and the higher ones lose.
  /// It is enough to see that they lie behind its plane.
  [[nodiscard]] bool is_shielded(const Convex& a, const Convex& b, Slots slots) const {
    if (!first_ || first_->t == 0 || pair_.parts(slots) < pair_.parts(slots_)) return false;
    const Double3& normal = first_->touch.normal;
    const double closing = -dot(path_, normal);
    return closing > 0 && gap_along(a, b, normal) - closing * first_->t >=
                              -double_error * (pair_.a.reach + pair_.b.reach);
  }

  [[nodiscard]] bool is_first(const CastHit& hit, Slots slots) const {
    if (!first_) return true;
    const auto t = static_cast<float>(time_of(hit)), best = static_cast<float>(time_of(*first_));
    if (t != best) return t < best;
    // A sphere that has sunk in a little also touches the edges around it, at a slant.
    const double deeper = first_->touch.gap - hit.touch.gap;
    if (t == 0 && std::abs(deeper) > tolerance_ * depth_tie) return deeper > 0;
    return pair_.parts(slots) < pair_.parts(slots_);
  }

  /// Whether some plane that the mover is not heading into keeps the two apart, skin aside.
  [[nodiscard]] bool only_grazes(const Convex& a, const Convex& b, const CastHit& hit) const {
    if (hit.is_square) return false;
    const double speed = length(path_);
    if (skin_.plunges(a.radius, hit.touch.gap, hit.touch.normal, path_,
                      1 - hit.t + skin_.look_ahead / speed))
      return false;

    const Convex swept = a.swept(path_ * (1 + skin_.look_ahead / speed));
    // A hull's axes are costly to list, and most hits go far deeper than the skin.
    if ((a.hull != nullptr || b.hull != nullptr) && penetration_over(swept, b, skin_.depth))
      return false;
    const Convex at_impact = a.moved(path_ * hit.t);
    const auto keeps_apart = [&](const Double3& normal) {
      const double depth = -gap_along(swept, b, normal);
      const double slope = depth < skin_.depth / 2 ? sliding_slope : 2 * touch_tolerance;
      return normal != Double3{} && depth <= skin_.depth && dot(path_, normal) >= -slope * speed &&
             is_true_side(pair_.moved(path_ * hit.t), at_impact, b, normal);
    };
    return std::ranges::any_of(
               SeparatingAxes(swept, b),
               [&](const Double3& axis) { return keeps_apart(axis) || keeps_apart(-axis); }) ||
           keeps_apart(distance_between(swept, b).normal);
  }

  /// A flat part is on both sides of its own plane. So it could slip between two parts of the other
  /// model, or through a face that it lies on. `pair` is posed at the time of the touch.
  [[nodiscard]] bool is_true_side(const Pair& pair, const Convex& a, const Convex& b,
                                  const Double3& normal) const {
    if (pair.b.model == nullptr || skin_.margin > 0) return true;
    if (pair.smaller().model != nullptr && pair.larger().thickness() < 2 * skin_.depth) {
      // The parts around may have sunk into the skin too, and be lower than this one.
      return is_exposed(pair, a, b, normal, 2 * skin_.depth);
    }
    if (slips_between_triangles(pair, a, b, normal, skin_)) return false;
    const bool is_leaving = dot(path_, normal) > 2 * touch_tolerance * length(path_);
    return !(is_leaving && lie_flat(a, b, normal, skin_) && leads_inward(pair, a, b, normal));
  }

  // The search covers the window alone, and its times run from 0 to 1 across that.
  Pair pair_;
  Double3 path_;
  Window window_;
  Skin skin_;
  double tolerance_ = pair_.tolerance();
  PartSlot mover_slot_ = 0;
  Convex mover_ = mover_at({});  // Kept, since most movers have only one part.
  double limit_ = 1;
  std::optional<CastHit> first_;
  Slots slots_;
};

}  // namespace

Impact impact_of(const Pair& pair, Slots slots, const Separation& touch, const Double3& velocity,
                 const Skin& skin) {
  const auto radius_of = [](const Posed& shape, PartSlot slot) {
    return shape.has_round_parts() ? shape.convex(slot).radius : shape.radius;
  };
  const bool is_round =
      radius_of(pair.a, slots.a) + radius_of(pair.b, slots.b) > skin.depth && !touch.cores_meet;
  if (is_round && pair.a.kind == Posed::Kind::sphere) return {0, slots, touch.on_b, touch.normal};
  const Convex a = pair.convex_a(slots), b = pair.convex_b(slots);
  const Double3 normal =
      is_round ? touch.normal : exposed_normal(pair, a, b, touch.normal, velocity, skin);
  return {0, slots, touching_point(a, b, normal), normal};
}

std::optional<Window> window_within(const Double3& offset, const Double3& path, double radius) {
  const Approach line(offset, path);
  radius += double_error * largest(abs(offset));
  if (!(line.miss_squared <= radius * radius)) return std::nullopt;
  const double half = path != Double3{} ? line.half_chord(radius * radius) : 1;
  const Window window{std::max(0.0, line.nearest - half), std::min(1.0, line.nearest + half)};
  return window.begin <= window.end ? std::optional(window) : std::nullopt;
}

std::optional<Window> window_of(const Pair& pair, const Double3& path) {
  const double farthest = largest(max(abs(pair.a.position), abs(pair.b.position)));
  return window_within(pair.from_a(pair.a.middle()) - pair.b.middle(), path,
                       bounding_reach(pair.a.size + pair.b.size, farthest) +
                           2 * pair_error * (pair.a.reach + pair.b.reach));
}

std::optional<Impact> linear_cast(const Pair& pair, const Double3& path, const Skin& skin) {
  const auto window = window_of(pair, path);
  return window ? linear_cast(pair, path, *window, skin) : std::nullopt;
}

std::optional<Impact> linear_cast(const Pair& pair, const Double3& path, const Window& window,
                                  const Skin& skin) {
  if (path * (window.end - window.begin) == Double3{}) return std::nullopt;
  return LinearCast(pair, path, window, skin).run();
}

ShortCast short_cast(const Pair& pair, const Double3& path, const Skin& skin) {
  return LinearCast(pair, path, {0, 1}, skin).run_short();
}

}  // namespace nestbox::detail
