// The nearest points of two convex cores.
#pragma once

#include "convex/convex.hpp"

namespace nestbox::detail {

struct NearestCores {
  Double3 between;  // From b to a. Zero if the cores meet.
  Double3 on_b;     // If the cores meet, a point of both.
};

NearestCores gjk(const Convex& a, const Convex& b);

/// Whether the cores are no farther apart than `distance`. It stops as soon as it can tell.
bool are_within(const Convex& a, const Convex& b, double distance);

/// The last step of GJK, which for a point and a triangle is the only one.
NearestCores nearest_to_triangle(const Double3& point, const Corners& triangle);

}  // namespace nestbox::detail
