// Internal edges and buried faces: where two parts touch along a normal that is no normal of the
// whole surface, because other parts continue or cover it.
#pragma once

#include "convex/separation.hpp"
#include "query/skin.hpp"

namespace nestbox::detail {

/// True if the normal leans over an edge of a triangle that its flags call internal. `is_mirrored`
/// says that the pose has swapped the triangle's front and back.
bool leans_over_internal_edge(const Corners&, FaceFlags, bool is_mirrored, const Double3& normal);

/// For what flags cannot know: a small sphere, held just above a point of contact. Anything that
/// rises beside the point meets it.
struct Probe {
  double clearance, radius;

  /// `size` is the smaller shape's. Parts may rise by `slack` and not count.
  Probe(double tolerance, double size, const Convex& a, const Convex& b, double slack = 0);
  [[nodiscard]] Double3 center(const Double3& point, const Double3& normal) const {
    return point + normal * (radius + clearance);
  }
};

/// Whether parts that touch along `normal` do so in the open, by a probe on each side.
bool is_exposed(const Pair&, const Convex& a, const Convex& b, const Double3& normal,
                double slack = 0);

/// A part with no thickness along `normal` is on both sides of the plane at once, so it could run
/// into a solid mesh between two triangles. True if the plane is across such an edge, and cuts
/// through the solid.
bool slips_between_triangles(const Pair&, const Convex& a, const Convex& b, const Double3& normal,
                             const Skin&);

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
