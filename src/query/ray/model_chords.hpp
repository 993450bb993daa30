// The passages of a ray through a mesh or a model of boxes.
#pragma once

#include "model/part_filter.hpp"
#include "query/ray/chords.hpp"

namespace nestbox::detail {

/// The instance and the ray must be valid, and the ray must have a direction.
void pass_through_model(const Ray&, const Instance&, const PartFilter*, TakePassage);

}  // namespace nestbox::detail
