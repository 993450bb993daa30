#include "query/closest.hpp"

#include <limits>

#include "query/containment.hpp"
#include "query/dispatch.hpp"
#include "query/filtered.hpp"
#include "query/general.hpp"
#include "query/overlap.hpp"

namespace nestbox {
namespace detail {

std::optional<NearestParts> nearest_parts(const Pair& pair, float max_distance) {
  // From afar, float cannot tell the parts apart, and offers them all. After this many, any part
  // that is about as near will do.
  constexpr int exact_budget = 1 << 12;
  const double extent = largest(abs(pair.offset)) + pair.a.reach + pair.b.reach;
  const bool is_afar = culling_pad * extent > sweep_skin * (pair.a.reach + pair.b.reach);
  std::optional<NearestParts> best;
  double limit = max_distance, least = 0;
  int tests = 0;
  find_within(pair, limit, [&](Candidate candidate) {
    const Separation between = distance_between(pair.convex_a(candidate), pair.convex_b(candidate));
    const double gap = std::max(between.gap, 0.0),
                 tie = position_error * extent + double_error * (pair.a.reach + pair.b.reach);
    if (static_cast<float>(gap) <= max_distance &&
        (!best || gap < least - tie ||
         (gap <= least + tie && pair.parts(candidate) < pair.parts(best->slots)))) {
      best = {candidate, between}, limit = least = gap;
    }
    if (is_afar && best && ++tests > exact_budget) limit = least - 2 * culling_pad * extent;
    return false;
  });
  return best;
}

namespace {

/// A point of two rounded cores that overlap: back from b's surface until it is in a too, but not
/// past b's core.
Double3 point_of_both(const Separation& between, double radius_a, double radius_b) {
  const double back = clamped(-between.gap / 2, 0, radius_b);
  return between.on_b - between.normal * std::max(back, -between.gap - 2 * radius_a);
}

/// The lowest parts that touch, or else a component that lies inside.
std::optional<Closest> common_point(const Pair& pair) {
  std::optional<Slots> lowest;
  find_touching(pair, [&](Candidate candidate) {
    if ((!lowest || pair.parts(candidate) < pair.parts(*lowest)) && parts_touch(pair, candidate)) {
      lowest = candidate;
    }
    return false;
  });

  const auto at = [&](const Double3& point, const PartPair& parts) {
    return Closest{0, pair.point_to_world(point), pair.point_to_world(point), parts.a, parts.b};
  };
  if (lowest) {
    const Convex a = pair.convex_a(*lowest), b = pair.convex_b(*lowest);
    return at(point_of_both(distance_between(a, b), a.radius, b.radius), pair.parts(*lowest));
  }
  const std::optional<Contained> inner = find_contained(pair);
  return inner ? std::optional(at(inner->point, inner->parts(pair))) : std::nullopt;
}

std::optional<Closest> gap_between(const Pair& pair, float max_distance) {
  const auto nearest = nearest_parts(pair, max_distance);
  if (!nearest) return std::nullopt;
  const Separation& between = nearest->between;
  const auto [part_a, part_b] = pair.parts(nearest->slots);
  // They do not overlap, so their distance is not 0, however it rounds.
  const float distance =
      std::max(static_cast<float>(between.gap), std::numeric_limits<float>::min());
  if (distance > max_distance) return std::nullopt;
  return Closest{distance, pair.point_to_world(between.on_b + between.normal * between.gap),
                 pair.point_to_world(between.on_b), part_a, part_b};
}

struct Nearest {
  using Answer = std::optional<Closest>;
  static constexpr bool is_ordered = true;
  const Shape &first, &second;
  float max_distance;

  [[nodiscard]] Answer general() const { return general_closest(first, second, max_distance); }

  template <class A, class B>
  [[nodiscard]] bool rules_out(const SimplePair<A, B>& pair, bool /*swapped*/) const {
    return pair.is_beyond(max_distance * (1 + sure_gap));
  }

  template <class A, class B>
  [[nodiscard]] Answer simple(const SimplePair<A, B>& pair, bool swapped) const {
    const double noise = gjk_error * pair.extent;
    NearestPoints cores;
    if constexpr (SimplePair<A, B>::is_two_boxes) {
      const auto found = nearest_points(pair.core_a(), pair.core_b(), noise);
      if (!found) return general();
      cores = *found;
    } else {
      cores = nearest_points(pair.core_a(), pair.core_b());
    }
    const double distance = std::sqrt(cores.distance_squared()), gap = distance - pair.radius;
    const Double3 normal = (cores.on_a - cores.on_b) * (1 / (distance + tiny_speed));
    const Double3 on_b = cores.on_b + normal * pair.of_b.radius;
    if (gap > pair.band + std::numeric_limits<float>::min()) {
      if (static_cast<float>(gap) > max_distance) return std::nullopt;
      const Point points[] = {pair.point_to_world(on_b + normal * gap), pair.point_to_world(on_b)};
      return Closest{static_cast<float>(gap), points[int{swapped}], points[int{!swapped}]};
    }
    if (!(gap <= (std::is_same_v<A, Point> ? 0 : noise))) return general();
    const Point point =
        pair.point_to_world(point_of_both({gap, normal, on_b}, pair.of_a.radius, pair.of_b.radius));
    return Closest{0, point, point};
  }
};

std::optional<Closest> closest_parts(const Shape& a, const Shape& b, float max_distance,
                                     const PartFilter* filter) {
  return with_pair(
      a, b,
      [&](const Pair& pair, bool swapped) {
        std::optional<Closest> found;
        if (filter != nullptr ? filtered_overlaps(a, b, *filter) : overlaps(a, b)) {
          found = common_point(pair);
          // A point has a tolerance of its own, by which it may touch when no part says so.
          if (!found && (found = gap_between(pair, infinity))) found->distance = 0;
        } else {
          found = gap_between(pair, max_distance);
        }
        if (found && swapped) {
          std::swap(found->on_a, found->on_b);
          std::swap(found->part_a, found->part_b);
        }
        return found;
      },
      filter);
}

}  // namespace

std::optional<Closest> general_closest(const Shape& a, const Shape& b, float max_distance) {
  return closest_parts(a, b, max_distance, nullptr);
}

std::optional<Closest> filtered_closest(const Shape& a, const Shape& b, float max_distance,
                                        PartFilter filter) {
  if (b.get_if<Instance>() != nullptr) return closest_parts(a, b, max_distance, &filter);
  return filter(no_part) ? closest(a, b, max_distance) : std::nullopt;
}

}  // namespace detail

std::optional<Closest> closest(const Shape& a, const Shape& b, float max_distance) {
  if (!(max_distance >= 0)) return std::nullopt;
  return detail::dispatch(detail::Nearest{a, b, max_distance}, a, b);
}

}  // namespace nestbox
