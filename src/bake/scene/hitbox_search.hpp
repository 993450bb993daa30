// Shares the patches out among hit boxes: one for each bone at first, and then by splitting,
// merging and polishing them in pairs.
#pragma once

#include "bake/scene/hitbox_pair.hpp"

namespace nestbox::detail::baking {

/// The budget for a WorkMeter.
double work_for_hitboxes(std::size_t max_parts, std::size_t bones);

/// Every patch is in exactly one. If the caller cancels, they may be too many.
std::vector<Hitbox> search_hitboxes(Workshop&);

}  // namespace nestbox::detail::baking
