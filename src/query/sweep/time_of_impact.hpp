// A sweep in which either shape rotates.
#pragma once

#include "query/sweep/linear_cast.hpp"

namespace nestbox::detail {

/// In the world's axes, over t in [0, 1].
struct Movement {
  Double3 translation, spin;
};

/// The first touch that is moved into. Its point is in the world's axes, from where b's position
/// is at that time. The pair is at a Start of that depth.
std::optional<Impact> time_of_impact(const Pair&, const Movement& of_a, const Movement& of_b,
                                     const Skin&, double start_depth);

}  // namespace nestbox::detail
