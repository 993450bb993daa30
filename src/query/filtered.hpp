// The verbs, with the parts of the last shape that a filter refuses left out. A shape that is not a
// model is one part, `no_part`. Each is defined beside its plain form.
#pragma once

#include <nestbox/queries.hpp>

#include "model/part_filter.hpp"

namespace nestbox::detail {

/// The first hit or, if `any` will do, some hit.
std::optional<Hit> filtered_raycast(const Ray&, const Shape&, bool any, PartFilter);
bool filtered_overlaps(const Shape& a, const Shape& b, PartFilter);
std::optional<Closest> filtered_closest(const Shape& a, const Shape& b, float max_distance,
                                        PartFilter);
std::optional<Hit> filtered_sweep(const Shape& mover, const Motion&, const Shape& target,
                                  const Motion& target_motion, PartFilter);

}  // namespace nestbox::detail
