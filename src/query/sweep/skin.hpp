// Tells a touch from an overlap, and a true surface from a seam. Sweeps and contacts share these.
#pragma once

#include "convex/separation.hpp"
#include "query/pair.hpp"

namespace nestbox::detail {

struct Skin {
  double depth;  // An overlap no deeper than this is a touch.
  /// A shape thinner than the skin could slip through any seam, and would not know on which side
  /// of a triangle it had stopped. So it is swept as if it were this much thicker.
  double margin;

  double look_ahead;  // How far past its end a path is followed, to see where it is heading.

  explicit Skin(const Pair&);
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

/// Where a sweep sets out from.
struct Start {
  /// A thin shape that was put right on a surface is swept from this far beside its place, so that
  /// its margin fits. Zero for any other.
  Double3 shift;
  double depth;  // Of the deepest touch there, with the margin; 0 if there is none.
};

/// Nothing if the shapes overlap by more than the skin.
std::optional<Start> find_start(const Pair&, const Skin&);

/// A small sphere that is held just above the spot where two parts touch, on each side. Anything
/// that rises beside the spot meets it.
struct Probe {
  double clearance, radius;

  Probe(const Pair&, const Convex& a, const Convex& b);
  /// The steepest rise that it fails to meet.
  [[nodiscard]] double blind_slope() const { return std::sqrt(2 * clearance / radius); }
};

/// Whether parts that touch along `normal` do so in the open, rather than on a face or an edge
/// that other parts of either model continue or cover.
bool is_exposed(const Pair&, const Convex& a, const Convex& b, const Double3& normal);

/// Whether two flat parts lie on each other, where a plane parts them either way round.
inline bool lie_flat(const Convex& a, const Convex& b, const Double3& normal, const Skin& skin) {
  return gap_along(a, b, -normal) >= -skin.depth;
}

/// Of such parts, whether `normal` is the way into a solid, and its opposite the way out.
bool leads_inward(const Pair&, const Convex& a, const Convex& b, const Double3& normal);

/// The normal for parts that touch at an edge or a corner, where several would do: `first_choice`
/// or another that is exposed. If `a` has a `velocity`, only one that is against it.
Double3 exposed_normal(const Pair&, const Convex& a, const Convex& b, const Double3& first_choice,
                       const Double3& velocity, const Skin&);

}  // namespace nestbox::detail
