// Obstacles::overlap_at: the deepest pair of parts, or else what is buried in a solid mesh.
#include <tuple>

#include "query/closest.hpp"
#include "query/contact/obstacles.hpp"
#include "query/contact/opening.hpp"
#include "query/containment.hpp"
#include "query/midphase/candidates.hpp"
#include "query/shared_volume.hpp"

namespace nestbox::detail {

namespace {

struct DeepestParts {
  Slots slots;
  Translation way_out;
  bool cores_meet;
};

/// Ties go to the lowest parts, so that the order of the walk does not show.
class DeepestSearch {
 public:
  DeepestSearch(const Encounter& encounter, Ask ask)
      : pair_(encounter.pair),
        skin_(encounter.skin),
        ask_(ask),
        floor_(ask == Ask::any_depth ? pair_.tolerance() : push_residue * skin_.depth) {
    const double radius = pair_.a.radius + pair_.b.radius + skin_.margin;
    radius > 0 ? search_round(radius) : search_sharp();
  }

  std::optional<DeepestParts> deepest;
  std::optional<Contained> shared;
  int crossings = 0;

 private:
  /// The deepest parts are the nearest to the core, so the search narrows as a distance query does.
  void search_round(double radius) {
    Posed core = pair_.a;
    core.radius = 0;
    double limit = pair_.a.radius + skin_.margin;
    find_within({core, pair_.b, pair_.rotation, pair_.offset}, limit, [&](Candidate candidate) {
      consider_round(candidate, pair_.convex_a(candidate), pair_.convex_b(candidate));
      if (deepest) limit = std::max(radius - deepest->way_out.depth, 0.0) + tie_;
      return is_done();
    });
  }

  void search_sharp() {
    SharedVolumeSearch shared_volume(pair_, sure_depth(pair_, skin_));
    find_touching(pair_, [&](Candidate candidate) {
      const double floor = deepest ? deepest->way_out.depth - tie_ : floor_;
      const Convex a = pair_.convex_a(candidate), b = pair_.convex_b(candidate);
      if (a.radius + b.radius > 0) {
        consider_round(candidate, a, b);
      } else if (const auto way_out = penetration_over(a, b, floor)) {
        consider(candidate, *way_out, true);
      } else if (!deepest && (!shared || pair_.parts(candidate) < shared_parts_)) {
        const auto point = shared_volume.find(candidate);
        if (point) shared = point, shared_parts_ = pair_.parts(candidate);
      }
      crossings += int{candidate.surely_overlaps};
      return is_done();
    });
  }

  void consider_round(Slots slots, const Convex& a, const Convex& b) {
    const Separation between = separation(a, b);
    consider(slots, {skin_.margin - between.gap, between.normal}, between.cores_meet);
  }

  void consider(Slots slots, const Translation& way_out, bool cores_meet) {
    if (way_out.depth <= floor_) return;
    const double lead = deepest ? way_out.depth - deepest->way_out.depth : infinity;
    if (lead > tie_ || (lead >= -tie_ && pair_.parts(slots) < pair_.parts(deepest->slots)))
      deepest = {slots, way_out, cores_meet};
  }

  [[nodiscard]] bool is_done() const { return ask_ == Ask::whether && (deepest || shared); }

  const Pair& pair_;
  const Skin& skin_;
  Ask ask_;
  PartPair shared_parts_;
  double floor_, tie_ = pair_error * (pair_.a.reach + pair_.b.reach);
};

/// The way out for a component is through the triangle that is nearest to it, or through a hole.
void describe_burial(const Encounter& encounter, const Contained& inner, Overlap& overlap) {
  const Pair& pair = encounter.pair;
  const bool is_in_b = inner.is_in_b;
  const Posed& outer = is_in_b ? pair.b : pair.a;
  const Double3 point = is_in_b ? inner.point : pair.to_a(inner.point);
  const auto for_mover = [&](const Double3& normal) {
    return encounter.to_mover(is_in_b ? normal : -(pair.rotation * normal));
  };

  const Posed dot_shape{Point{}};
  const auto nearest = nearest_parts({dot_shape, outer, {}, point}, infinity);
  if (!nearest) return;
  const Double3 toward = -nearest->between.normal,
                face = unit_or(normal_of(outer.convex(nearest->slots.b).corners), toward);
  overlap.parts = encounter.parts(is_in_b ? Slots{inner.slot, nearest->slots.b}
                                          : Slots{nearest->slots.b, inner.slot});
  overlap.way_out.normal =
      for_mover(unit_or(face, {0, 1, 0}) * std::copysign(1.0, dot(face, toward)));
  if (const auto opening =
          way_through_opening(outer, point, nearest->between.gap, encounter.skin.depth / 2)) {
    overlap.opening = {opening->depth, for_mover(opening->normal)};
  }
}

}  // namespace

Overlap Obstacles::overlap_at(const Double3& shift, Ask ask) const {
  using enum Overlap::Kind;
  const bool is_described = ask != Ask::whether;
  Overlap overlap;
  int crossings = 0;
  for_each(shift, 0, [&](const Encounter& encounter) {
    const Pair& pair = encounter.pair;
    if (overlap.kind == buried || (overlap.kind == parts && !is_described)) return;
    const DeepestSearch search(encounter, ask);
    crossings += search.crossings;
    const auto& deepest = search.deepest;
    // If a core is inside the mesh, the normal of its nearest triangle leads deeper in. So that
    // comes first.
    const double depth =
        pair.a.radius > 0 && encounter.skin.margin == 0 ? 0 : sure_depth(pair, encounter.skin);
    auto inner = deepest ? std::nullopt : search.shared;
    if (!inner && !(deepest && (deepest->cores_meet || !is_described)))
      inner = find_contained(pair, depth);
    if (inner) {
      overlap = {buried};
      if (is_described) describe_burial(encounter, *inner, overlap);
    } else if (deepest && !is_described) {
      overlap.kind = parts;
    } else if (deepest &&
               (!overlap.parts || std::tuple(deepest->way_out.depth, overlap.parts->body) >
                                      std::tuple(overlap.way_out.depth, encounter.body))) {
      overlap = {parts,
                 encounter.parts(deepest->slots),
                 {deepest->way_out.depth, encounter.to_mover(deepest->way_out.normal)},
                 deepest->cores_meet,
                 ask == Ask::any_depth &&
                     encounter.is_internal(deepest->slots, pair.convex_a(deepest->slots),
                                           pair.convex_b(deepest->slots), deepest->way_out.normal)};
    }
  });
  overlap.crossings = crossings;
  return overlap;
}

}  // namespace nestbox::detail
