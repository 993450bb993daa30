// Goes through every pose, and finds all that each hit box must hold. This is what makes it safe.
#pragma once

#include "bake/scene/hitbox_pair.hpp"

namespace nestbox::detail::baking {

/// In bone space. A point that has moved less than this since it was last taken is passed over.
inline constexpr double outline_resolution = 2e-6;

/// For each hit box, points in its bone's space whose convex hull holds its patches in every pose.
/// One that is left with nothing to hold gets none.
Result<std::vector<std::vector<Double3>>> outlines_of(const Rig&, std::span<const Patch>,
                                                      std::span<const Hitbox>, const Progress&);

}  // namespace nestbox::detail::baking
