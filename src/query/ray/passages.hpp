// The stretches of a ray inside any shape, for raycast_through and the world.
#pragma once

#include "model/part_filter.hpp"
#include "query/ray/chords.hpp"

namespace nestbox::detail {

/// They come in order. The filter may be null. A shape that is not a model is one part, `no_part`.
void for_each_passage(const Ray&, const Shape&, const PartFilter*, TakePassage);

}  // namespace nestbox::detail
