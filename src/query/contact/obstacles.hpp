// One shape, the mover, among others: a single one, or the bodies of a world.
//
// Contacts are worked out in the world's axes, from the mover's position, so that those with
// several bodies can be compared. A `shift` moves the mover from there.
#pragma once

#include "convex/sat.hpp"
#include "math/function_ref.hpp"
#include "query/internal_edges.hpp"
#include "query/one_sided.hpp"

namespace nestbox::detail {

/// A part of either side.
struct PosedPart {
  Convex convex;
  std::uint32_t index = no_part;
  Double3 outward{};  // For a triangle of a solid mesh. Otherwise zero.
  // Of a convex mesh: the whole of it, and the map from its model space.
  const HillClimb* whole = nullptr;
  Matrix axes{};
  Double3 origin{};

  /// How far it reaches along a unit vector. A convex mesh counts whole, as the one part that it
  /// is.
  [[nodiscard]] double reach_along(const Double3& direction) const {
    if (whole == nullptr) return convex.project(direction).high + convex.radius;
    return dot(axes * whole->farthest(transposed_times(axes, direction)) + origin, direction);
  }
};

/// A part of the mover, unshifted, and one of an obstacle.
struct TwoParts {
  PosedPart mover, other;
  std::uint32_t body;
  bool mover_is_larger;
  double range;            // Of the pushes for which every separating axis is tried.
  double margin, slack;    // The skin's margin, and the depth that a push may leave.
  double tolerance, size;  // For a touch, and of the smaller shape.

  /// How far the mover must go along a unit vector to be clear, with the margin.
  [[nodiscard]] double depth_along(const Double3& normal) const {
    return margin - gap_along(mover.convex, other.convex, normal);
  }
};

/// The shifted mover and one obstacle, as the Pair that the midphase takes.
class Encounter {
 public:
  Encounter(const Posed& mover, const Posed& other, std::uint32_t id, const Double3& shift)
      : is_swapped(other.kind < mover.kind),
        body(id),
        pair((is_swapped ? Pair{other, mover} : Pair{mover, other})
                 .moved(transposed_times(is_swapped ? mover.rotation : other.rotation,
                                         is_swapped ? -shift : shift))) {}

  const bool is_swapped;  // If so, the mover is b.
  const std::uint32_t body;
  const Pair pair;
  const Skin skin = thickened(Skin(pair));

  /// A direction in which a moves, in the pair's frame, as one in which the mover does; and back.
  [[nodiscard]] Double3 to_mover(const Double3& direction) const {
    return pair.b.rotation * (is_swapped ? -direction : direction);
  }
  [[nodiscard]] Double3 to_pair(const Double3& direction) const {
    return transposed_times(pair.b.rotation, is_swapped ? -direction : direction);
  }

  [[nodiscard]] TwoParts parts(Slots) const;
  /// Whether the flags of either triangle rule out a normal, which is in the frame of the pair.
  [[nodiscard]] bool is_internal(Slots, const Convex& a, const Convex& b,
                                 const Double3& normal) const;

 private:
  /// A thin mover has a margin even if it is the larger shape, or it could lie in a seam.
  [[nodiscard]] Skin thickened(Skin own) const {
    const Posed& mover = is_swapped ? pair.b : pair.a;
    if (mover.model == nullptr)
      own.margin = std::max(own.margin, 2 * own.depth - mover.thickness());
    return own;
  }
};

/// The mover's deepest overlap at some shift.
struct Overlap {
  enum class Kind { none, parts, buried };

  Kind kind = Kind::none;
  /// For `parts`, the two that are deepest. For `buried`, the inner one and the triangle nearest to
  /// it, if the overlap has been described and there are such.
  std::optional<TwoParts> parts;
  Translation way_out{0, {}};  // The least for those two alone, with the margin.
  bool cores_meet = false, is_internal = false;
  /// For a mover that is buried near a hole in an open mesh, the way out through that.
  std::optional<Translation> opening;
  int crossings = 0;  // How many pairs of parts surely overlap, as a measure of the work.
};

/// What is asked about an overlap.
enum class Ask {
  whether,   // There is one that is deeper than a push may leave. It is not described.
  deepest,   // Of those.
  any_depth  // The deepest that is more than a touch.
};

class Obstacles {
 public:
  using Visit = FunctionRef<void(const Posed& other, std::uint32_t body)>;
  /// Visits at least the obstacles that are within `reach` of the shifted mover.
  using Find = FunctionRef<void(const Double3& shift, double reach, Visit)>;

  Obstacles(const Posed& shape, Find find) : mover(shape), find_(find) {}

  const Posed& mover;

  template <class F>
  void for_each(const Double3& shift, double reach, const F& visit) const {
    find_(shift, reach, [&](const Posed& other, std::uint32_t body) {
      if (!has_one_side(mover, other)) [[likely]]
        return visit(Encounter(mover, other, body, shift));
      Posed seen_mover = mover, seen_other = other;
      cull_back_faces(seen_mover, seen_other);  // Unshifted, so that no push ends behind a face.
      visit(Encounter(seen_mover, seen_other, body, shift));
    });
  }

  [[nodiscard]] Overlap overlap_at(const Double3& shift, Ask) const;
  [[nodiscard]] bool is_free_at(const Double3& shift) const {
    return overlap_at(shift, Ask::whether).kind == Overlap::Kind::none;
  }

  /// Whether a contact is in the open, and not on an internal edge or a buried face. `point` is
  /// halfway between the two surfaces.
  [[nodiscard]] bool is_exposed(const TwoParts&, const Translation&, const Double3& point) const;

 private:
  Find find_;
};

/// Halfway between the surfaces of two parts that are `depth` deep along the normal.
inline Double3 contact_point(const TwoParts& parts, const Translation& way_out) {
  return touching_point(parts.mover.convex, parts.other.convex, way_out.normal) -
         way_out.normal * (way_out.depth / 2);
}

}  // namespace nestbox::detail
