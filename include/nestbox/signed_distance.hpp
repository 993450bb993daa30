// The signed distance from a point to a shape, under the rules of the other verbs.
#pragma once

#include <nestbox/export.h>

#include <cstdint>
#include <nestbox/queries.hpp>
#include <optional>

namespace nestbox {

struct SignedDistance {
  float distance = 0;  ///< Negative inside.
  Point point{};       ///< The nearest one on the surface.
  Vec3 normal{};       ///< Outward, of unit length: the way in which the distance grows.
  std::uint32_t part = no_part;
};

/// Nothing if the point is outside by more than `max_distance`. Inside a mesh, it is measured to
/// the nearest triangle, and inside parts as `contact` measures a depth.
[[nodiscard]] NESTBOX_API std::optional<SignedDistance> signed_distance(
    const Point&, const Shape&, float max_distance = infinity);

}  // namespace nestbox
