#include "query/closest.hpp"

#include <limits>

#include "query/containment.hpp"
#include "query/overlap.hpp"

namespace nestbox {
namespace detail {

std::optional<NearestParts> nearest_parts(const Pair& pair, float max_distance) {
  // From afar, float cannot tell the parts apart. Any that is about as near will do then.
  const bool is_afar = largest(abs(pair.offset)) > 256 * (pair.a.reach + pair.b.reach);
  std::optional<NearestParts> best;
  std::pair order(max_distance, PartPair{no_part, no_part});
  double limit = max_distance;
  find_within(pair, limit, [&](Candidate candidate) {
    const Separation between = distance_between(pair.convex_a(candidate), pair.convex_b(candidate));
    const std::pair own(static_cast<float>(std::max(between.gap, 0.0)), pair.parts(candidate));
    if (own <= order) {
      best = {candidate, between}, order = own;
      limit = own.first * (is_afar ? 1 - 2 * culling_pad : 1);
    }
    return false;
  });
  return best;
}

namespace {

/// The lowest parts that touch, or else a part that lies inside.
std::optional<Closest> common_point(const Pair& pair) {
  std::optional<Slots> lowest;
  find_touching(pair, [&](Candidate candidate) {
    if ((!lowest || pair.parts(candidate) < pair.parts(*lowest)) && parts_touch(pair, candidate)) {
      lowest = candidate;
    }
    return false;
  });

  std::optional<Contained> common;
  if (lowest) {
    const Convex a = pair.convex_a(*lowest), b = pair.convex_b(*lowest);
    const Separation between = distance_between(a, b);
    // Back from the surface of b until it is in a too, but not past the core.
    const double back = std::clamp(-between.gap / 2, 0.0, b.radius);
    const double to_core = std::max(0.0, -between.gap - 2 * a.radius);
    common = {between.on_b - between.normal * std::max(back, to_core), pair.parts(*lowest)};
  } else {
    common = find_contained(pair);
  }
  if (!common) return std::nullopt;
  const Point point = pair.point_to_world(common->point);
  return Closest{0, point, point, common->parts.a, common->parts.b};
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

}  // namespace
}  // namespace detail

std::optional<Closest> closest(const Shape& a, const Shape& b, float max_distance) {
  using namespace detail;
  if (!(max_distance >= 0)) return std::nullopt;
  return with_pair(a, b, [&](const Pair& pair, bool swapped) {
    std::optional<Closest> found;
    if (overlaps(a, b)) {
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
  });
}

}  // namespace nestbox
