// The search for tight parts. docs/baking.md gives its steps.
#pragma once

#include <optional>

#include "bake/fitting.hpp"
#include "bake/seal.hpp"

namespace nestbox::detail::baking {

struct Goal {
  Palette palette;
  std::size_t max_parts;  // With the twins.
  double tolerance;       // In unit space. Zero is none.
  double effort;          // Time is in proportion to this, which is 1 for a full bake.
  bool peels = false;  // Where no cut gains, a face is peeled off a part. Otherwise it is halved.
};

/// In units of WorkMeter.
double work_for(const Goal&);

/// Parts that hold the whole mesh, as `bound` does. Gives nothing if it is canceled.
std::optional<Sealed> search_parts(const UnitMesh&, const FitBox& bound, const Goal&,
                                   const Progress&);

}  // namespace nestbox::detail::baking
