// Tells a touch from an overlap, and a true surface from a seam. Sweeps and contacts share these.
#pragma once

#include "query/convex/separation.hpp"
#include "query/pair/pair.hpp"

namespace nestbox::detail {

struct Skin {
  double depth;  // An overlap no deeper than this is a touch.
  /// A shape thinner than the skin could slip through any seam, and would not know on which side
  /// of a triangle it had stopped. So it is swept as if it were this much thicker.
  double margin;

  explicit Skin(const Pair&);
};

/// The depth of the deepest touch, with the skin's margin; 0 if there is none. Nothing if the
/// shapes overlap by more than the skin.
std::optional<double> touch_depth(const Pair&, const Skin&);

/// Whether pieces that touch along `normal` do so in the open, rather than on a face or an edge
/// that other parts of either model continue or cover.
bool is_exposed(const Pair&, const Convex& a, const Convex& b, const Double3& normal);

/// The normal for pieces that touch at an edge or a corner, where several would do: `first_choice`
/// or another that is exposed. If `a` has a `velocity`, only one that is against it.
Double3 exposed_normal(const Pair&, const Convex& a, const Convex& b, const Double3& first_choice,
                       const Double3& velocity, const Skin&);

}  // namespace nestbox::detail
