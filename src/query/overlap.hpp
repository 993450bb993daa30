// Whether two parts touch, or two shapes.
#pragma once

#include "query/midphase/candidates.hpp"

namespace nestbox::detail {

bool parts_touch(const Pair&, Candidate);
bool pair_overlaps(const Pair&);

}  // namespace nestbox::detail
