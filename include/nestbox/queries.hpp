// The verbs. Each takes any shapes, is thread-safe and never allocates. Touching is a hit, shapes
// are solid, and an invalid shape hits nothing. docs/queries.md has the rules and the tolerances.
#pragma once

#include <nestbox/export.h>

#include <compare>
#include <cstddef>
#include <cstdint>
#include <nestbox/shape.hpp>
#include <optional>
#include <span>

namespace nestbox {

/// A part is the caller's own index of a model's triangle or Part. Other shapes have none.
inline constexpr std::uint32_t no_part = ~0U;

struct Hit {
  float t = 0;
  Point point{};
  Vec3 normal{};  ///< Of unit length, from the target toward the ray or mover.
  std::uint32_t part = no_part, mover_part = no_part;
  /// If so, t is 0, there are no parts, and the normal is against the motion (+y if there is none).
  bool started_inside = false;
  /// Where a ray met the triangle (a, b, c): at (1 - u - v) a + u b + v c. Otherwise 0.
  float u = 0, v = 0;
};

/// A stretch of a ray inside a shape. Through a sheet, `in` and `out` coincide.
struct Passage {
  /// Both normals point out of the shape. If the ray ends inside, `out` is at its end, with
  /// `started_inside` set.
  Hit in{}, out{};
};

struct Closest {
  float distance = 0;  ///< 0 exactly when the shapes overlap. Both points are then in both shapes.
  Point on_a{}, on_b{};
  std::uint32_t part_a = no_part, part_b = no_part;
};

struct Contact {
  float depth = 0;
  Point point{};  ///< Halfway between the two surfaces.
  Vec3 normal{};  ///< Moving a by depth * normal pushes it out of b.
  std::uint32_t part_a = no_part, part_b = no_part;
};

struct PartPair {
  std::uint32_t a = no_part, b = no_part;

  friend constexpr auto operator<=>(const PartPair&, const PartPair&) = default;
};

[[nodiscard]] NESTBOX_API bool contains(const Shape&, const Point&);

/// Writes 1 or 0 for as many of the world positions as fit in `inside`. Returns how many of those
/// are in.
NESTBOX_API std::size_t contains(const Shape&, std::span<const Vec3> points,
                                 std::span<std::uint8_t> inside);
NESTBOX_API std::size_t contains(const Shape&, std::span<const Point> points,
                                 std::span<std::uint8_t> inside);
NESTBOX_API std::size_t contains(const Shape&, Strided<Vec3> points,
                                 std::span<std::uint8_t> inside);
NESTBOX_API std::size_t contains(const Shape&, Strided<Point> points,
                                 std::span<std::uint8_t> inside);

/// The first hit.
[[nodiscard]] NESTBOX_API std::optional<Hit> raycast(const Ray&, const Shape&);

/// The same for as many of the rays as fit in `hits`, and quicker. Returns how many of those hit.
NESTBOX_API std::size_t raycast(std::span<const Ray> rays, const Shape&,
                                std::span<std::optional<Hit>> hits);

/// Whether there is any hit, which is quicker to tell.
[[nodiscard]] NESTBOX_API bool raycast_any(const Ray&, const Shape&);

/// Every triangle that the ray touches, and every place where it enters any other shape. Writes
/// the nearest that fit, ordered by t and then by part, and returns the full count.
NESTBOX_API std::size_t raycast_all(const Ray&, const Shape&, std::span<Hit> hits);

/// Each stretch inside the shape, with a crossing on an edge counted once. Writes the nearest that
/// fit, in order, and returns the full count.
NESTBOX_API std::size_t raycast_through(const Ray&, const Shape&, std::span<Passage>);

/// A ray that starts at a hit of `incoming`, or at an end of a passage, on the side of the
/// normal: for a ricochet or a line of sight. It hits that surface only if it heads into it.
[[nodiscard]] NESTBOX_API Ray ray_from(const Ray& incoming, const Hit&, const Shape&,
                                       const Vec3& direction, float max_t = infinity);

[[nodiscard]] NESTBOX_API bool overlaps(const Shape& a, const Shape& b);

/// The pairs of parts that overlap. Writes the lowest that fit, in order, and returns the full
/// count. The inside of a mesh is no part, so what lies wholly in it is not listed.
NESTBOX_API std::size_t overlapping_parts(const Shape& a, const Shape& b,
                                          std::span<PartPair> pairs);

/// The nearest points, unless they are more than `max_distance` apart.
[[nodiscard]] NESTBOX_API std::optional<Closest> closest(const Shape& a, const Shape& b,
                                                         float max_distance = infinity);

/// How to part shapes that overlap. For convex ones it is the least translation that does. For
/// others it is the deepest local contact, which need not free a shape from a corner: push_out
/// does.
[[nodiscard]] NESTBOX_API std::optional<Contact> contact(const Shape& a, const Shape& b);

/// Up to 4 points for each surface in touch, of the 32 deepest surfaces. Within `margin` but apart,
/// the depth is negative. Writes the deepest that fit, in order, and returns the full count.
NESTBOX_API std::size_t contacts(const Shape& a, const Shape& b, std::span<Contact>,
                                 float margin = 0);

/// One short translation after which a no more than touches b. Nothing if they do not overlap.
[[nodiscard]] NESTBOX_API std::optional<Vec3> push_out(const Shape& a, const Shape& b);

/// The first touch that the mover is moving into, for t in [0, 1]. A mover that is placed where
/// a sweep stopped can slide along or leave.
[[nodiscard]] NESTBOX_API std::optional<Hit> sweep(const Shape& mover, const Motion&,
                                                   const Shape& target,
                                                   const Motion& target_motion = {});

}  // namespace nestbox
