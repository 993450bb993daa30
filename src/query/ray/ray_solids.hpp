// Rays against a model whose parts are not all boxes. The instance must be valid.
#pragma once

#include "model/part_filter.hpp"
#include "query/ray/chords.hpp"
#include "query/ray/ray_primitives.hpp"

namespace nestbox::detail {

/// The first hit or, if `any` will do, some hit.
std::optional<Hit> cast_at_solids(const Ray&, const Instance&, bool any,
                                  const PartFilter* = nullptr);

/// Each entry into the union of the parts. The ray must be valid and have a direction.
void cast_through_solids(const Ray&, const Instance&, HitList&);

/// Each stretch inside that union, likewise.
void pass_through_solids(const Ray&, const Instance&, const PartFilter*, TakePassage);

}  // namespace nestbox::detail
