// Whether two parts touch.
#pragma once

#include "query/midphase/candidates.hpp"

namespace nestbox::detail {

bool parts_touch(const Pair&, Candidate);

}  // namespace nestbox::detail
