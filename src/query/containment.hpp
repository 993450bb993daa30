// Containment: a shape that lies wholly inside a solid mesh, which no pair of parts shows.
#pragma once

#include "query/pair.hpp"

namespace nestbox::detail {

struct Contained {
  Double3 point;  // In both shapes.
  PartSlot slot;  // Of the inner one.
  bool is_in_b;

  /// The outer one has no part.
  [[nodiscard]] PartPair parts(const Pair& pair) const {
    return is_in_b ? PartPair{pair.a.part(slot), no_part} : PartPair{no_part, pair.b.part(slot)};
  }
};

/// Tries one point of each connected component of either shape. That settles it if no parts touch.
/// The point must be more than `depth` inside.
std::optional<Contained> find_contained(const Pair&, double depth = 0);

/// Whether a point of the shape's own frame is more than `depth` inside a solid mesh.
bool is_deep_inside(const Posed& mesh, const Double3& point, double depth);

/// Whether a sphere in the shape's own frame meets neither a part nor the inside.
bool is_clear(const Posed&, const Double3& center, double radius);

}  // namespace nestbox::detail
