// The nearest parts of two shapes.
#pragma once

#include "convex/separation.hpp"
#include "query/pair.hpp"

namespace nestbox::detail {

struct NearestParts {
  Slots slots;
  Separation between;
};

/// The inside of a mesh does not count here, only its triangles.
std::optional<NearestParts> nearest_parts(const Pair&, float max_distance);

}  // namespace nestbox::detail
