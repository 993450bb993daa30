// The convex hulls of two whole shapes.
#pragma once

#include "query/pair/pair.hpp"

namespace nestbox::detail {

struct HullPush {
  double depth;
  Double3 normal;
};

/// A move of `a` that parts the hulls, and so the shapes. It is the least one, unless the hulls
/// have so many faces about as near that the search runs out of room.
HullPush hull_push(const Pair&);

}  // namespace nestbox::detail
