// Contact manifolds: the points of contact, sorted into surfaces and reduced to four for each.
#pragma once

#include <span>

#include "query/contact/deepest_contact.hpp"

namespace nestbox::detail {

/// The deepest surfaces are kept.
inline constexpr std::size_t max_surfaces = 32;
using ContactList = FixedVector<MoverContact, 4 * max_surfaces>;

/// The contacts within `margin`, deepest first. `deepest` is given if the mover overlaps anything.
/// If `is_convex`, it is the only surface.
void gather_contacts(const Obstacles&, const std::optional<MoverContact>& deepest, bool is_convex,
                     double margin, ContactList&);

}  // namespace nestbox::detail
