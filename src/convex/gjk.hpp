// The nearest points of two convex cores.
#pragma once

#include "convex/convex.hpp"

namespace nestbox::detail {

struct NearestCores {
  Double3 between;  // From b to a. Zero if the cores meet.
  Double3 on_b;     // If the cores meet, a point of both.
};

NearestCores nearest_cores(const Convex& a, const Convex& b);

}  // namespace nestbox::detail
