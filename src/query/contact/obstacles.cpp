#include "query/contact/obstacles.hpp"

#include "model/inside.hpp"
#include "query/containment.hpp"

namespace nestbox::detail {

namespace {

PosedPart posed_part(const Posed& shape, PartSlot slot, const Double3& origin) {
  PosedPart part{shape.convex(slot).rotated(shape.rotation).moved(origin), shape.part(slot)};
  if (!shape.is_solid_mesh()) return part;
  const bool is_reversed = shape.model->face_flags(part.index).is_flipped() != shape.is_mirrored();
  part.outward = normal_of(part.convex.corners) * (is_reversed ? -1 : 1);
  if (shape.filter == nullptr) part.whole = shape.model->hill_climb.get();
  part.axes = scaled(shape.rotation, shape.scale), part.origin = origin;
  return part;
}

/// A triangle's internal edges, less those that it shares with one that the filter refuses.
FaceFlags internal_edges_of(const Posed& shape, PartSlot slot) {
  const FaceFlags flags = shape.model->face_flags(shape.part(slot));
  if (shape.filter == nullptr) return flags;
  const auto is_refused = [&](std::uint32_t part) { return !(*shape.filter)(part); };
  const PartFilter refused = is_refused;
  const auto corners = shape.model->triangles.triangle(slot);
  unsigned kept = 0;
  for (int i = 0; i < 3; ++i) {
    const Double3 middle = (Double3(corners[i]) + corners[(i + 1) % 3]) / 2;
    if (!touches_surface(*shape.model, middle, &refused)) kept |= 1U << i;
  }
  FaceFlags rest;
  rest.add_internal_edges(flags.internal_edges(FaceSide::front) & kept,
                          flags.internal_edges(FaceSide::back) & kept);
  return rest;
}

}  // namespace

TwoParts Encounter::parts(Slots slots) const {
  const Posed &mover = is_swapped ? pair.b : pair.a, &other = is_swapped ? pair.a : pair.b;
  const double range = mover.model != nullptr ? model_push_range * pair.smaller().size
                                              : exact_push_range * mover.size;
  return {posed_part(mover, is_swapped ? slots.b : slots.a, {}),
          posed_part(other, is_swapped ? slots.a : slots.b, other.position - mover.position),
          body,
          &pair.larger() == &mover,
          range + skin.margin,
          skin.margin,
          push_residue * skin.depth,
          pair.tolerance(),
          pair.smaller().size};
}

bool Encounter::is_internal(Slots slots, const Convex& a, const Convex& b,
                            const Double3& normal) const {
  const auto leans = [](const Posed& shape, PartSlot slot, const Convex& part,
                        const Double3& away) {
    return part.is_triangle() &&
           leans_over_internal_edge(part.corners, internal_edges_of(shape, slot),
                                    shape.is_mirrored(), away);
  };
  return leans(pair.b, slots.b, b, normal) || leans(pair.a, slots.a, a, -normal);
}

bool Obstacles::is_exposed(const TwoParts& parts, const Translation& way_out,
                           const Double3& point) const {
  const Probe probe(parts.tolerance, parts.size, parts.mover.convex, parts.other.convex);
  const Double3 half = way_out.normal * (way_out.depth / 2);
  const auto is_clear_of = [&](const Posed& shape, const Double3& center) {
    return is_clear(shape,
                    transposed_times(shape.rotation, center - (shape.position - mover.position)),
                    probe.radius);
  };
  bool is_open =
      mover.model == nullptr || is_clear_of(mover, probe.center(point - half, -way_out.normal));
  find_({}, std::abs(way_out.depth) + 2 * (probe.radius + probe.clearance),
        [&](const Posed& other, std::uint32_t body) {
          is_open = is_open && ((body == parts.body && other.model == nullptr) ||
                                is_clear_of(other, probe.center(point + half, way_out.normal)));
        });
  return is_open;
}

}  // namespace nestbox::detail
