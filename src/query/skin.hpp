// The skin: how deep an overlap may be and still count as a touch, for sweeps and pushes.
#pragma once

#include "query/pair.hpp"

namespace nestbox::detail {

struct Skin {
  double depth;  // An overlap no deeper than this is a touch.
  /// A shape thinner than the skin could slip through any seam, and would not know on which side
  /// of a triangle it had stopped. So it is swept as if it were this much thicker.
  double margin;

  double look_ahead;  // How far past its end a path is followed, to see where it is heading.

  explicit Skin(const Pair& pair)
      : Skin(pair.smaller().size, pair.larger().size, pair.smaller().thickness(),
             pair.a.reach + pair.b.reach,
             largest(max(abs(pair.a.position), abs(pair.b.position)))) {}
  /// `thickness` is the smaller shape's, and `farthest` is the largest world coordinate.
  Skin(double smaller, double larger, double thickness, double reaches, double farthest) {
    const double length = smaller > 0 ? std::min(larger, skin_length_limit * smaller) : larger;
    depth = std::max(sweep_skin * thickness + touch_tolerance * length + pair_error * reaches,
                     position_error * farthest);
    margin = at_least(2 * depth - thickness, 0);
    look_ahead = look_ahead_size * smaller + look_ahead_skins * depth;
  }

  /// Whether a sphere that is `gap` from a point along `normal` takes it deeper than the skin,
  /// within `time` more of its path.
  [[nodiscard]] bool plunges(double radius, double gap, const Double3& normal, const Double3& path,
                             double time) const {
    const double closing = -dot(path, normal), reach = radius - plunge_depth * depth;
    if (!(closing * time > plunge_aim * depth && reach > 0)) return false;
    const Double3 later = normal * ((radius + gap) * closing) + path * (plunge_aim * depth);
    return length_squared(later) < reach * reach * closing * closing;
  }
};

}  // namespace nestbox::detail
