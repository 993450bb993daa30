#include "query/contact/obstacles.hpp"

#include "query/containment.hpp"

namespace nestbox::detail {

TwoParts Encounter::parts(Slots slots) const {
  const auto posed = [&](const Posed& shape, PartSlot slot, const Double3& origin) {
    PosedPart part{shape.convex(slot).rotated(shape.rotation).moved(origin), shape.part(slot)};
    if (shape.kind != Posed::Kind::mesh_model) return part;
    return PosedPart{part.convex,
                     part.index,
                     shape.model->face_flags(part.index),
                     shape.is_mirrored(),
                     shape.is_solid_mesh(),
                     shape.model->hill_climb.get(),
                     scaled(shape.rotation, shape.scale),
                     origin};
  };
  const Posed& mover = is_swapped ? pair.b : pair.a;
  const PosedPart of_a = posed(pair.a, slots.a, pair.a.position - mover.position);
  const PosedPart of_b = posed(pair.b, slots.b, pair.b.position - mover.position);
  return {is_swapped ? of_b : of_a,
          is_swapped ? of_a : of_b,
          body,
          (&pair.larger() == &pair.b) == is_swapped,
          skin.margin + (mover.model != nullptr ? model_push_range * pair.smaller().size
                                                : exact_push_range * mover.size),
          skin.margin,
          push_residue * skin.depth,
          Probe(pair, pair.convex_a(slots), pair.convex_b(slots), 0)};
}

bool is_internal(const TwoParts& parts, const Double3& normal) {
  const auto leans = [](const PosedPart& part, const Double3& away) {
    return part.convex.is_triangle() &&
           leans_over_internal_edge(part.convex.corners, part.flags, part.is_mirrored, away);
  };
  return leans(parts.other, normal) || leans(parts.mover, -normal);
}

bool Obstacles::is_exposed(const TwoParts& parts, const Translation& way_out,
                           const Double3& point) const {
  const Probe& probe = parts.probe;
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
