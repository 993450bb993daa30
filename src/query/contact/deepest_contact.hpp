// The deepest contact of a mover that overlaps or touches its obstacles.
#pragma once

#include "query/contact/obstacles.hpp"

namespace nestbox::detail {

/// In the world's axes, from the mover's position.
struct MoverContact {
  Translation way_out;
  Double3 point;
  PartPair parts;  // The mover's, and the obstacle's.
  std::uint32_t body = 0;

  /// `swapped` says that the mover is the caller's second shape.
  [[nodiscard]] Contact reported(const Posed& mover, bool swapped) const {
    const PartPair in_turn = in_order(parts, swapped);
    return {static_cast<float>(way_out.depth), to_point(point + mover.position),
            to_vec3(swapped ? -way_out.normal : way_out.normal), in_turn.a, in_turn.b};
  }
};

/// The deepest pair of parts if they touch in the open, and otherwise the whole way out.
MoverContact deepest_contact(const Obstacles&);

/// For two convex shapes of which b is a mesh: the least translation, by EPA. It is not sure if
/// they barely touch, or if a round shape's core is outside.
struct ConvexContact {
  bool is_apart = false;
  std::optional<MoverContact> contact{};
};
ConvexContact convex_contact(const Pair&);
/// The same for a pair that `is_of_two_parts`.
ConvexContact two_part_contact(const Pair&);

/// Returns `query(obstacles)` for a against b alone.
template <class Query>
auto with_one_obstacle(const Pair& pair, const Query& query) {
  const auto find = [&](const Double3& /*shift*/, double /*reach*/, Obstacles::Visit visit) {
    visit(pair.b, 0);
  };
  return query(Obstacles(pair.a, find));
}

}  // namespace nestbox::detail
