// Holds an animated model to one that is built afresh from the same geometry.
#pragma once

#include <nestbox/nestbox.hpp>

#include "support/random.hpp"

namespace animation_test {

/// How often the verbs found something, so that a test can tell that it was not all misses.
struct Finds {
  int insides = 0, rays = 0, overlaps = 0, sweeps = 0;
  /// Answers of a search with a budget, and those of them that came out differently.
  int searches = 0, other_searches = 0;
};

/// Asks every verb `trials` times, about random shapes near the model at random poses.
void expect_agreement(support::Random&, const nestbox::AnimatedModel&, const nestbox::Model& fresh,
                      int trials, Finds&);

}  // namespace animation_test
