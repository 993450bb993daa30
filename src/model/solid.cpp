#include "model/solid.hpp"

#include "math/rotation.hpp"

namespace nestbox::detail {

Solid Solid::stretched(const Double3& stretch) const {
  const Double3 along = times(frame.axes[0], stretch);
  Solid result = *this;
  result.frame.center = times(frame.center, stretch);
  result.frame.half_size.x *= length(along);
  result.frame.axes = frame_along(along, frame.axes[2]);  // A prism must not twist.
  return result;
}

Convex Solid::convex(const Double3& scale) const {
  const double size = largest(abs(scale));
  if (is_round() && smallest(abs(scale)) != size) [[unlikely]]
    return stretched(stretch_of(scale)).convex(copy_sign({size, size, size}, scale));
  const Matrix edges = frame.half_edges();
  return {.corners = {times(frame.center, scale)},
          .spans = {times(edges[0], scale), times(edges[1], scale), times(edges[2], scale)},
          .span_count = polytope != nullptr ? 3 : int{kind == Kind::capsule},
          .radius = radius * size,
          .hull = kind == Kind::box ? nullptr : polytope};
}

}  // namespace nestbox::detail
