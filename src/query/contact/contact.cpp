// contact: the deepest pair of parts if that frees the shapes or is in the open, and otherwise a
// search for the way out.
#include "convex/box_filters.hpp"
#include "query/closest.hpp"
#include "query/contact/depenetration.hpp"
#include "query/containment.hpp"
#include "query/dispatch.hpp"
#include "query/general.hpp"
#include "query/overlap.hpp"

namespace nestbox {
namespace detail {
namespace {

/// The deepest touching parts for which `counts(a, b, separation)` holds.
template <class Counts>
std::optional<NearestParts> deepest_parts(const Pair& pair, const Counts& counts) {
  std::optional<NearestParts> best;
  const auto rank = [&](const NearestParts& parts) {
    return std::pair(static_cast<float>(parts.between.gap), pair.parts(parts.slots));
  };
  find_touching(pair, [&](Candidate candidate) {
    const Convex a = pair.convex_a(candidate), b = pair.convex_b(candidate);
    const NearestParts own{candidate, separation(a, b)};
    if (own.between.gap <= pair.tolerance() && (!best || rank(own) < rank(*best)) &&
        counts(a, b, own.between)) {
      best = own;
    }
    return false;
  });
  return best;
}

Penetration penetration_of(const Pair& pair, const NearestParts& parts, const Skin& skin) {
  const Convex a = pair.convex_a(parts.slots), b = pair.convex_b(parts.slots);
  Double3 normal = parts.between.normal;
  if (parts.between.gap >= -pair.tolerance() && a.radius + b.radius == 0) {
    normal = exposed_normal(pair, a, b, normal, {}, skin);
  }
  return {std::max(0.0, -parts.between.gap), normal, touching_point(a, b, normal), parts.slots};
}

bool frees(const Pair& pair, const Penetration& push, const Skin& skin, double further = 0) {
  return find_start(pair.moved(push.normal * (push.depth + further)), skin).has_value();
}

/// Whether no other part has a say in the push of these.
bool settles_it(const Pair& pair, const NearestParts& parts, const Skin& skin) {
  if (pair.b.model == nullptr) return true;
  // A core that is outside is pushed away from its nearest point, which nothing can cover.
  if (pair.a.is_round() && !parts.between.cores_meet) return !find_contained(pair);
  return frees(pair, penetration_of(pair, parts, skin), skin);
}

/// The deepest contact that is in the open, if it is one of several, as in a corner.
std::optional<Penetration> local_penetration(const Pair& pair, const Skin& skin) {
  const auto exposed =
      deepest_parts(pair, [&](const Convex& a, const Convex& b, const Separation& between) {
        return between.gap < -skin.depth && is_exposed(pair, a, b, between.normal);
      });
  if (!exposed) return std::nullopt;
  const Penetration push = penetration_of(pair, *exposed, skin);
  // If a little more would free the shapes, this is the only contact, and the normal is askew.
  const Probe probe(pair, pair.convex_a(push.slots), pair.convex_b(push.slots));
  const double little = 4 * probe.blind_slope() * pair.smaller().size;
  const bool is_askew = !frees(pair, push, skin) && frees(pair, push, skin, little);
  return is_askew ? std::nullopt : std::optional(push);
}

/// The deepest parts. If those merely touch, then some that do so in the open: the sides of stacked
/// crates touch too, but their normal leads nowhere.
std::optional<NearestParts> telling_parts(const Pair& pair, const Skin& skin) {
  const auto deepest = deepest_parts(pair, [](const auto&...) { return true; });
  if (!deepest || deepest->between.gap < -pair.tolerance() || pair.b.model == nullptr ||
      pair.a.radius > 0) {
    return deepest;
  }
  const auto open =
      deepest_parts(pair, [&](const Convex& a, const Convex& b, const Separation& between) {
        return is_exposed(pair, a, b, exposed_normal(pair, a, b, between.normal, {}, skin));
      });
  return open ? open : deepest;
}

std::optional<Penetration> find_penetration(const Pair& pair) {
  Skin skin(pair);
  const auto deepest = telling_parts(pair, skin);
  if (deepest && settles_it(pair, *deepest, skin)) return penetration_of(pair, *deepest, skin);

  // The way out of what is buried need not settle the contacts that are in the open.
  std::optional<Penetration> push = local_penetration(pair, skin);
  if (push) skin.depth += push->depth;
  if (!find_start(pair, skin)) {
    const auto escape = depenetrate(pair, skin, deepest ? -deepest->between.gap : 0);
    if (escape && (!push || escape->depth > push->depth)) push = escape;
  }
  if (push) return push;

  // A mere touch, which for a point may be a little wider than that of any part.
  auto nearest = deepest ? deepest : nearest_parts(pair, infinity);
  if (!nearest) return std::nullopt;
  nearest->between = separation(pair.convex_a(nearest->slots), pair.convex_b(nearest->slots));
  return penetration_of(pair, *nearest, skin);
}

struct DeepestContact {
  using Answer = std::optional<Contact>;
  static constexpr bool is_ordered = true;
  const Shape &first, &second;

  [[nodiscard]] Answer general() const { return general_contact(first, second); }

  template <class A, class B>
  [[nodiscard]] static bool rules_out(const SimplePair<A, B>& pair, bool /*swapped*/) {
    return pair.is_beyond(0);
  }

  template <class A, class B>
  [[nodiscard]] Answer simple(const SimplePair<A, B>& pair, bool swapped) const {
    if constexpr (SimplePair<A, B>::is_two_boxes) {
      if (boxes_overlap(pair.shape_a, pair.shape_b) == Verdict::no) return std::nullopt;
    }
    const auto a = pair.core_a();
    const auto b = pair.core_b();
    if constexpr (std::is_same_v<A, Capsule> && std::is_same_v<B, Box>) {
      if (largest(abs(a.center) - abs(a.half) - b.half_size) > pair.radius + pair.band)
        return std::nullopt;
    }
    const Separation touch = pair.separation(a, b);
    if (touch.gap > pair.band) return std::nullopt;
    if (!(touch.gap < -pair.band) || touch.normal == Double3{}) return general();
    const auto on_core = pair.touching_point(a, b, touch);
    if (!on_core) return general();
    return Contact{
        static_cast<float>(-touch.gap),
        pair.point_to_world(*on_core + touch.normal * (pair.of_b.radius + touch.gap / 2)),
        to_vec3(pair.normal_to_world(touch.normal) * (swapped ? -1 : 1))};
  }

  /// Two points have no depth, and no direction but the default.
  [[nodiscard]] static Answer simple(const SimplePair<Point, Point>& pair, bool /*swapped*/) {
    if (pair.shape_a != pair.shape_b) return std::nullopt;
    return Contact{0, pair.shape_a, {0, 1, 0}};
  }
};

}  // namespace

std::optional<Contact> general_contact(const Shape& a, const Shape& b) {
  if (!overlaps(a, b)) return std::nullopt;
  return with_pair(a, b, [&](const Pair& pair, bool swapped) -> std::optional<Contact> {
    const auto push = find_penetration(pair);
    if (!push) return std::nullopt;
    const PartPair parts = in_order(pair.parts(push->slots), swapped);
    return Contact{static_cast<float>(push->depth),
                   pair.point_to_world(push->point - push->normal * (push->depth / 2)),
                   to_vec3(pair.b.rotation * (swapped ? -push->normal : push->normal)), parts.a,
                   parts.b};
  });
}

}  // namespace detail

std::optional<Contact> contact(const Shape& a, const Shape& b) {
  return detail::dispatch(detail::DeepestContact{a, b}, a, b);
}

}  // namespace nestbox
