// Where a ray may start after a hit, for a shape and for the world.
#pragma once

#include <nestbox/queries.hpp>

#include "math/function_ref.hpp"

namespace nestbox::detail {

/// All that the new ray will be cast at: `overlaps` and `raycast_any` of that.
struct Surroundings {
  FunctionRef<bool(const Shape&)> overlaps;
  FunctionRef<bool(const Ray&)> blocks;
};

/// A point near the hit on `target` that touches nothing, on the side of its normal, with no
/// surface between. Where there is none, the hit's own point.
Point start_after(const Ray& incoming, const Hit&, const Shape& target, const Surroundings&);

}  // namespace nestbox::detail
