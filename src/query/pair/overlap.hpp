// Whether two shapes overlap. The other verbs ask this first, so all of them agree on it.
#pragma once

#include "query/pair/candidates.hpp"

namespace nestbox::detail {

bool parts_touch(const Pair&, Candidate);
bool shapes_overlap(const Pair&);

}  // namespace nestbox::detail
