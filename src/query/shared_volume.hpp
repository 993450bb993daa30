// Overlaps of solids whose parts only touch.
#pragma once

#include "query/containment.hpp"
#include "query/skin.hpp"

namespace nestbox::detail {

/// Nearer to its surface than this, a mesh cannot tell inside from outside.
inline double sure_depth(const Pair& pair, const Skin& skin) {
  return std::max(skin.depth, touch_tolerance * pair.larger().size);
}

/// Where the faces of two meshes lie in each other's planes, no pair of triangles is deep, however
/// far the solids overlap. This looks at and just behind the middle of each of two triangles.
std::optional<Contained> find_shared_volume(const Pair&, Slots, double depth);

}  // namespace nestbox::detail
