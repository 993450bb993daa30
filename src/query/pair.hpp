// Two shapes, seen from the frame of the second. Their distance from the origin plays no part.
#pragma once

#include <utility>

#include "query/posed.hpp"
#include "query/validity.hpp"

namespace nestbox::detail {

struct Slots {
  PartSlot a = 0, b = 0;
};

/// The gap that counts as touching. It goes by the smaller shape, so that a vast floor does not
/// grow thick. A point has no size, and takes the other's.
inline double pair_tolerance(double size, double other_size, double reaches) {
  const double smaller = std::min(size, other_size);
  return touch_tolerance * (smaller > 0 ? smaller : size + other_size) + pair_error * reaches;
}

struct Pair {
  const Posed &a, &b;  // The kind of `a` is not later than that of `b`.
  // From a's frame to b's. A sphere looks the same in any.
  Matrix rotation =
      a.kind == Posed::Kind::sphere ? transposed(b.rotation) : transposed(b.rotation) * a.rotation;
  Double3 offset = transposed_times(b.rotation, a.position - b.position);

  [[nodiscard]] Pair moved(const Double3& step) const { return {a, b, rotation, offset + step}; }

  [[nodiscard]] Double3 from_a(const Double3& point) const { return rotation * point + offset; }
  [[nodiscard]] Double3 to_a(const Double3& point) const {
    return transposed_times(rotation, point - offset);
  }
  [[nodiscard]] Convex from_a(const Convex& convex) const {
    return convex.rotated(rotation).moved(offset);
  }
  [[nodiscard]] Convex convex_a(Slots slots) const {
    if (a.kind == Posed::Kind::sphere) return {.corners = {offset}, .radius = a.radius};
    return from_a(a.convex(slots.a));
  }
  [[nodiscard]] Convex convex_b(Slots slots) const { return b.convex(slots.b); }
  [[nodiscard]] PartPair parts(Slots slots) const { return {a.part(slots.a), b.part(slots.b)}; }

  [[nodiscard]] Point point_to_world(const Double3& point) const {
    return to_point(b.rotation * point + b.position);
  }

  [[nodiscard]] const Posed& smaller() const { return b.size < a.size ? b : a; }
  [[nodiscard]] const Posed& larger() const { return b.size < a.size ? a : b; }

  [[nodiscard]] double tolerance() const {
    return pair_tolerance(a.size, b.size, a.reach + b.reach);
  }

  /// True for a lone solid and another lone part, which need no midphase.
  [[nodiscard]] bool is_of_two_parts() const {
    return b.kind == Posed::Kind::box_model && (a.has_solids() || b.has_solids()) &&
           a.is_convex() && b.is_convex();
  }

  /// How far beyond what the midphase tests the parts may reach.
  [[nodiscard]] double girth() const { return a.radius + a.swell + b.swell; }

  /// The factor that scales every coordinate to at most 1, all along a's path.
  [[nodiscard]] double unit(const Double3& path, double margin) const {
    return 1 / (a.reach + b.reach + largest(abs(offset) + abs(path)) + margin + tiny);
  }

  /// No more than the gap between the shapes.
  [[nodiscard]] double least_gap() const {
    return length(from_a(a.middle()) - b.middle()) - a.size - b.size;
  }
};

inline PartPair in_order(const PartPair& parts, bool swapped) {
  return swapped ? PartPair{parts.b, parts.a} : parts;
}

/// Returns `query(pair, swapped)` for the shapes in their fixed order, or nothing for invalid ones.
/// A filter is for the second, which is then a model.
template <class Query>
auto with_pair(const Shape& first, const Shape& second, const Query& query,
               const PartFilter* filter = nullptr) {
  using Answer = decltype(query(std::declval<Pair>(), false));
  if (!valid(first) || !valid(second)) return Answer{};
  Posed a(first), b(second);
  b.filter = filter;
  const bool swapped = !comes_first(a, b);
  return query(Pair{swapped ? b : a, swapped ? a : b}, swapped);
}

}  // namespace nestbox::detail
