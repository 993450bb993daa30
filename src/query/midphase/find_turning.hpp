// The midphase of a sweep with rotation.
#pragma once

#include "query/midphase/candidates.hpp"

namespace nestbox::detail {

/// Over t in [0, 1], in b's axes at t = 0. Each shape spins about its own position.
struct RelativeMotion {
  Double3 path;  // Of a's position, less that of b's.
  Double3 spin_a, spin_b;
};

/// Parts that come within `margin` by `max_t`, roughly earliest first. A visit may lower `max_t`.
/// b must be a model. The culling is tight for a small part of a turn, and safe for a few turns.
bool find_turning(const Pair&, const RelativeMotion&, double margin, const double& max_t, Visit);

}  // namespace nestbox::detail
