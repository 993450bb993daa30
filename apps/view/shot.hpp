// What a click hits, and the words for it.
#pragma once

#include <nestbox/queries.hpp>

#include "view/workbench.hpp"

namespace nestbox::view {

/// What a ray met first among the parts, and among the triangles.
struct Shot {
  std::optional<Hit> part, triangle;
  std::string verdict;
};

Shot fire(const Ray&, const Baked&, const Transform& pose, const Moment&);

}  // namespace nestbox::view
