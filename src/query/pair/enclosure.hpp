// Overlaps that no pair of parts shows: one shape lying inside a solid mesh.
#pragma once

#include "query/pair/pair.hpp"

namespace nestbox::detail {

struct Enclosed {
  Double3 point;   // In both shapes.
  PartPair parts;  // The mesh's is no_part.
};

/// Tries one point of each connected piece of either shape. That settles it if no parts touch.
/// The point must be more than `depth` inside.
std::optional<Enclosed> find_enclosed(const Pair&, double depth = 0);

/// Whether a point of the shape's own frame is more than `depth` inside a solid mesh.
bool is_deep_inside(const Posed& mesh, const Double3& point, double depth);

/// Whether a ball in the shape's own frame meets neither a part nor the inside.
bool is_clear(const Posed&, const Double3& center, double radius);

}  // namespace nestbox::detail
