#include "convex/cast.hpp"

#include "convex/sphere_cast.hpp"
#include "math/fixed_vector.hpp"

namespace nestbox::detail {

namespace {

/// A box against a triangle, by SAT: on each of the 13 axes the projections overlap for a span of
/// time. The axes are not normalized, so paddings go by their L1 norms, which are no less.
class BoxTriangleCast {
 public:
  BoxTriangleCast(const Convex& box, const Double3& path, const Corners& triangle,
                  const CastLimits& limits)
      : box_(box),
        path_(path),
        limits_(limits),
        padded_exit_(limits.max_t),
        corners_{triangle[0] - box.corners[0], triangle[1] - box.corners[0],
                 triangle[2] - box.corners[0]} {
    const Corners edges{corners_[1] - corners_[0], corners_[2] - corners_[1],
                        corners_[0] - corners_[2]};
    add(edges[0], edges[1]);
    for (int i = 0; i < 3; ++i) add(box.spans[i], box.spans[(i + 1) % 3]);
    for (int i = 0; i < 3 && !surely_misses(); ++i) {
      for (const Double3& edge : edges) add(box.spans[i], edge);
    }
  }

  [[nodiscard]] bool surely_misses() const { return padded_enter_ > padded_exit_; }

  [[nodiscard]] std::optional<CastHit> square_hit() const {
    if (!(enter_ > 0 && enter_ <= limits_.max_t && deep_enter_ < deep_exit_)) return std::nullopt;
    const Double3 normal = unit_or(-slabs_[last_].axis, {});
    for (const Slab& slab : slabs_) {
      const bool ties =
          slab.deep_enter >= enter_ && length_squared(cross(slab.axis, normal)) >
                                           sure_gap * sure_gap * length_squared(slab.axis);
      if (ties) return std::nullopt;
    }
    return CastHit{enter_, {0, normal}, true};
  }

 private:
  struct Slab {
    Double3 axis;  // Along the path.
    double deep_enter;
  };

  void add(const Double3& edge, const Double3& other) {
    Double3 axis = cross(edge, other);
    if (!(length_squared(axis) >
          parallel_sine * parallel_sine * length_squared(edge) * length_squared(other)))
      return;
    const double speed = dot(path_, axis), inverse = 1 / (std::abs(speed) + tiny_speed);
    axis = axis * std::copysign(1.0, speed);
    const Double3 heights{dot(corners_[0], axis), dot(corners_[1], axis), dot(corners_[2], axis)};
    const double half =
        l1_norm({dot(box_.spans[0], axis), dot(box_.spans[1], axis), dot(box_.spans[2], axis)});
    const double low = smallest(heights) - half, high = largest(heights) + half;
    const double pad = limits_.tolerance * l1_norm(axis),
                 depth = plunge_depth * limits_.skin * l1_norm(axis);

    last_ = low * inverse > enter_ ? slabs_.size() : last_;
    enter_ = std::max(enter_, low * inverse);
    padded_enter_ = std::max(padded_enter_, (low - pad) * inverse);
    padded_exit_ = std::min(padded_exit_, (high + pad) * inverse);
    deep_enter_ = std::max(deep_enter_, (low + depth) * inverse);
    deep_exit_ = std::min(deep_exit_, (high - depth) * inverse);
    slabs_.push_back({axis, (low + depth) * inverse});
  }

  const Convex& box_;
  const Double3& path_;
  const CastLimits& limits_;
  double enter_ = 0, padded_enter_ = 0, padded_exit_, deep_enter_ = 0, deep_exit_ = 1;
  Corners corners_;
  FixedVector<Slab, 13> slabs_;
  std::size_t last_ = 0;
};

/// Newton's method. Each step goes up to a separating plane, so it never overshoots, and between
/// flat faces it lands exactly.
std::optional<CastHit> advance(const Convex& a, const Double3& path, const Convex& b,
                               const CastLimits& limits) {
  constexpr int max_steps = 48;  // At a graze, each step leaves a quarter of the gap.
  const auto [min_t, max_t, tolerance, skin] = limits;
  const double arrived = noise_of(a, b) + tolerance * cast_arrival;
  CastHit hit{std::min(min_t, max_t)};
  hit.touch = distance_between(a.moved(path * hit.t), b);
  for (int step = 0; step < max_steps && hit.touch.gap > arrived; ++step) {
    const Separation before = hit.touch;
    const double closing = -dot(path, before.normal);
    if (closing <= 0 || before.gap - closing * (max_t - hit.t) > tolerance) return std::nullopt;
    if (hit.t == max_t) break;
    hit.t = std::min(hit.t + before.gap / closing, max_t);
    hit.touch = distance_between(a.moved(path * hit.t), b);
    if (hit.touch.cores_meet || (a.radius + b.radius == 0 && hit.touch.gap <= arrived)) {
      hit.touch.normal = before.normal;
    }
  }
  return hit;
}

}  // namespace

std::optional<CastHit> cast(const Convex& a, const Double3& path, const Convex& b,
                            const CastLimits& limits) {
  if (b.is_triangle() && a.is_point() && a.radius > 0) {
    const auto first = cast_sphere(a.corners[0], a.radius, path, b.corners);
    if (!first || (limits.max_t - first->t) * dot(path, first->touch.normal) > limits.tolerance)
      return std::nullopt;
    if (first->t > 0 && first->t <= limits.max_t) return first;
  } else if (b.is_triangle() && a.is_box() && a.radius == 0) {
    const BoxTriangleCast sat(a, path, b.corners, limits);
    if (sat.surely_misses()) return std::nullopt;
    if (const auto hit = sat.square_hit()) return hit;
  }
  return advance(a, path, b, limits);
}

}  // namespace nestbox::detail
