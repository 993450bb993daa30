#include "query/contact/deepest_contact.hpp"

#include "convex/epa.hpp"
#include "model/inside.hpp"
#include "query/closest.hpp"
#include "query/contact/depenetration.hpp"
#include "query/midphase/candidates.hpp"

namespace nestbox::detail {

namespace {

/// Two meshes can touch in thousands of pairs, none of them in the open.
constexpr int touch_probe_budget = 32;

MoverContact contact_of(const TwoParts& parts, const Translation& way_out) {
  return {
      way_out, contact_point(parts, way_out), {parts.mover.index, parts.other.index}, parts.body};
}

/// The nearest parts at some shift. Of those that touch, one whose normal is in the open: the sides
/// of stacked crates touch too, but their normal leads nowhere.
std::optional<MoverContact> nearest_contact(const Obstacles& obstacles, const Double3& shift,
                                            double reach) {
  std::optional<MoverContact> best;
  double least = infinity;
  bool is_open = false;
  int probes_left = touch_probe_budget;
  obstacles.for_each(shift, reach, [&](const Encounter& encounter) {
    const Pair& pair = encounter.pair;
    const auto consider = [&](Slots slots, double limit) {
      const Convex a = pair.convex_a(slots), b = pair.convex_b(slots);
      const Separation between = separation(a, b);
      if (is_open || between.gap > limit) return;
      const Double3 normal = a.radius + b.radius > 0 || between.gap > pair.tolerance()
                                 ? between.normal
                                 : exposed_normal(pair, a, b, between.normal, {}, encounter.skin);
      const TwoParts parts = encounter.parts(slots);
      const MoverContact own =
          contact_of(parts, {at_least(-between.gap, 0), encounter.to_mover(normal)});
      --probes_left;
      is_open = between.gap <= pair.tolerance() && shift == Double3{} &&
                obstacles.is_exposed(parts, own.way_out, own.point);
      if (is_open || between.gap < least) best = own, least = between.gap;
    };
    find_touching(pair, [&](Candidate candidate) {
      consider(candidate, pair.tolerance());
      return is_open || probes_left <= 0;
    });
    if (least <= pair.tolerance()) return;
    if (const auto nearest = nearest_parts(pair, infinity)) consider(nearest->slots, infinity);
  });
  return best;
}

std::optional<std::uint32_t> part_at(const Posed& shape, const Double3& point) {
  if (shape.kind != Posed::Kind::mesh_model) return shape.model != nullptr ? 0 : no_part;
  return triangle_at(*shape.model, shape.to_model(point), 4 * shape.model->tolerance());
}

}  // namespace

MoverContact deepest_contact(const Obstacles& obstacles) {
  const Overlap overlap = obstacles.overlap_at({}, Ask::any_depth);
  if (overlap.kind == Overlap::Kind::none)
    return nearest_contact(obstacles, {}, 0).value_or(MoverContact{{0, {0, 1, 0}}});

  if (overlap.kind == Overlap::Kind::parts) {
    const TwoParts& parts = *overlap.parts;
    const Translation way_out{at_least(overlap.way_out.depth - parts.margin, 0),
                              overlap.way_out.normal};
    // Nothing can cover the point that is nearest to a core which is outside. But a core may be
    // inside a model's round part and not meet that part's core.
    const auto is_round_part = [](const PosedPart& part) {
      return part.index != no_part && part.convex.radius > 0;
    };
    if (!overlap.cores_meet && parts.margin == 0 && !is_round_part(parts.mover) &&
        !is_round_part(parts.other))
      return contact_of(parts, way_out);
    if (!overlap.is_internal) {
      const MoverContact local = contact_of(parts, way_out);
      if (obstacles.is_exposed(parts, way_out, local.point)) return local;
    }
  }

  const auto [translation, touching] = depenetrate(obstacles, overlap);
  const double distance = length(translation);
  MoverContact contact;
  if (touching) {
    const Convex freed = touching->mover.convex.moved(translation);
    const Double3 point = touching_point(freed, touching->other.convex,
                                         separation(freed, touching->other.convex).normal);
    contact = {{}, point, {touching->mover.index, touching->other.index}, touching->body};
  } else {
    contact = nearest_contact(obstacles, translation, distance).value_or(contact);
  }
  contact.way_out = {at_least(distance - (touching ? touching->margin : 0), 0),
                     unit_or(translation, {0, 1, 0})};
  contact.point -= contact.way_out.normal * (contact.way_out.depth / 2);
  return contact;
}

ConvexContact convex_contact(const Pair& pair) {
  const Posed &a = pair.a, &b = pair.b;
  const auto support = [&](const Double3& normal) {
    const Double3 on_b = b.support(normal);
    return SupportPoint{on_b - pair.from_a(a.support(transposed_times(pair.rotation, -normal))),
                        on_b};
  };
  const double band = sure_gap * (a.size + b.size),
               radius = a.has_round_parts() ? a.convex(0).radius : a.radius;
  const Double3 guess = unit_or(pair.from_a(a.middle()) - b.middle(), {0, 1, 0});
  const EpaResult cores = epa(support, guess, -band, pair_error * (a.reach + b.reach));
  if (cores.depth < -radius - band) return {true};
  // A core that lies on the surface still has its radius inside.
  const bool rests = radius > 2 * band && cores.depth > -band && cores.on_b;
  if (cores.depth < band && !rests) return {};

  const Double3 step = cores.normal * cores.depth;
  std::optional<std::uint32_t> part_a, part_b;
  Double3 on_b = cores.on_b.value_or(Double3{});
  if (cores.on_b) part_a = part_at(a, pair.to_a(on_b - step)), part_b = part_at(b, on_b);
  if (!part_a || !part_b) {
    const auto nearest =
        nearest_parts(pair.moved(cores.normal * (cores.depth + radius + band)), infinity);
    if (!nearest) return {};
    part_a = a.part(nearest->slots.a), part_b = b.part(nearest->slots.b),
    on_b = nearest->between.on_b;
  }
  const double depth = cores.depth + radius;
  const Double3 point =
      b.rotation * (on_b - cores.normal * (depth / 2)) + (b.position - a.position);
  return {false, MoverContact{{depth, b.rotation * cores.normal}, point, {*part_a, *part_b}}};
}

ConvexContact two_part_contact(const Pair& pair) {
  const double band = sure_gap * (pair.a.size + pair.b.size);
  if (pair.least_gap() > band) return {true};
  const Convex a = pair.convex_a({}), b = pair.convex_b({});
  const double radii = a.radius + b.radius;
  Separation touch = radii > 0 ? distance_between(a, b) : Separation{.cores_meet = true};
  if (touch.cores_meet) {
    const EpaResult cores = epa(a, b, -band);
    if (cores.depth < -radii - band) return {true};
    if (!cores.on_b) return {};
    touch = {-cores.depth - radii, cores.normal, *cores.on_b + cores.normal * b.radius};
  }
  if (touch.gap > -band) return {touch.gap > band};
  const Double3 point = pair.b.rotation * (touch.on_b + touch.normal * (touch.gap / 2)) +
                        (pair.b.position - pair.a.position);
  return {false, MoverContact{{-touch.gap, pair.b.rotation * touch.normal}, point, pair.parts({})}};
}

}  // namespace nestbox::detail
