// Contact manifolds: the points of contact, sorted into surfaces and reduced to four for each.
#pragma once

#include <span>

#include "query/contact/deepest_contact.hpp"

namespace nestbox::detail {

/// The deepest surfaces are kept.
inline constexpr std::size_t max_surfaces = 32;
using ContactList = FixedVector<MoverContact, 4 * max_surfaces>;

/// The contacts within `margin`, deepest first. `deepest` is given if the mover overlaps anything.
void gather_contacts(const Obstacles&, const std::optional<MoverContact>& deepest, double margin,
                     ContactList&);

/// The contact of the mover with one body, as `contact` gave it.
inline MoverContact from_contact(const Contact& contact, const Posed& mover, bool swapped,
                                 std::uint32_t body) {
  return {{contact.depth, Double3(swapped ? -contact.normal : contact.normal)},
          Double3(contact.point) - mover.position,
          in_order({contact.part_a, contact.part_b}, swapped),
          body};
}

}  // namespace nestbox::detail
