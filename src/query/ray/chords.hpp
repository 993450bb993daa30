// The chords that a ray cuts from the parts of a model, and their union, which is its passages.
#pragma once

#include <nestbox/queries.hpp>

#include "convex/ray_triangle.hpp"
#include "math/function_ref.hpp"

namespace nestbox::detail {

/// What a ray shares with one part, in model space. For most triangles that is a point.
struct Chord {
  /// Each normal points away from the chord. Only a triangle has u and v.
  TriangleHit in, out;
  /// Until when the ray is within the touch tolerance of the part.
  double touches_until;
  std::uint32_t part;
  /// What the chord adds to the winding number: positive if the ray enters a solid mesh by it.
  int turns = 0;
  bool holds_origin = false;
  /// A triangle that a filter has refused is never reported, but still bounds the inside.
  bool is_refused = false;
};

using TakeChord = FunctionRef<void(const Chord&)>;
using TakePassage = FunctionRef<void(const Passage&)>;

/// The chords of one ray in one model.
class Chords {
 public:
  /// Visits at least those that begin between the two times. A visit may lower `limit`.
  virtual void find(double from, const double& limit, TakeChord) const = 0;
  /// The ends of a chord, in the world.
  [[nodiscard]] virtual Hit entry(const Chord&) const = 0;
  [[nodiscard]] virtual Hit exit(const Chord&) const = 0;
  /// How long the ray stays inside after a chord, up to `end`, where the next has `next_turns`.
  /// `winding` is the sum of the turns so far.
  [[nodiscard]] virtual double inside_until(const Chord& last, int winding, double end,
                                            int /*next_turns*/) const {
    return winding != 0 ? end : last.out.t;
  }

 protected:
  ~Chords() = default;
};

/// Joins the chords that touch, or have the inside between them. The passages come in order.
void join_chords(const Ray&, const Chords&, TakePassage);

/// The end of a passage at `t`, where the ray leaves by no face.
Hit faceless_exit(const Ray&, double t);
/// The same where the ray itself ends inside.
Hit end_inside(const Ray&);

/// A hit of the reversed line, moved to the time at which the ray itself is there.
inline Hit exit_at(const Ray& ray, double t, Hit from_beyond) {
  from_beyond.t = static_cast<float>(t);
  from_beyond.point = to_point(Double3(ray.direction) * t + ray.origin);
  return from_beyond;
}

/// The line that comes back from `t`. It enters each shape where the given one leaves it.
inline Line reversed(const Line& line, double t) { return {line.at(t), -line.direction}; }

/// A time at which the line has left a sphere well behind.
inline double time_beyond(const Line& line, const Double3& center, double radius) {
  const double square = length_squared(line.direction);
  const Double3 to_center = center - line.origin;
  return dot(to_center, line.direction) / square +
         (2 * radius + pair_error * l1_norm(to_center)) / std::sqrt(square);
}

}  // namespace nestbox::detail
