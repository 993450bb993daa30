// The way out for shapes whose overlap no one pair of parts explains.
#pragma once

#include "query/sweep/linear_cast.hpp"

namespace nestbox::detail {

struct Penetration {
  double depth = 0;
  Double3 normal;  // Moves a out of b.
  Double3 point;   // On b.
  Slots slots;
};

/// A short move of `a` after which the shapes overlap by no more than the skin. It is the least
/// among directions near it. No move shorter than `at_least` would do.
std::optional<Penetration> depenetrate(const Pair&, const Skin&, double at_least);

}  // namespace nestbox::detail
