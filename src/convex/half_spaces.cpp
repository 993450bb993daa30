#include "convex/half_spaces.hpp"

namespace nestbox::detail {

// A half space that the point is outside of is active afterward. With it go none, one or two of the
// others, and the answer is the nearest of those points that satisfies the rest.
std::optional<ActiveSet> ActiveSet::with(const HalfSpace& added, double slack) const {
  if (dot(added.normal, point) >= added.depth) return *this;
  const auto satisfies_all = [&](const Double3& x) {
    return std::all_of(planes.begin(), planes.begin() + count, [&](const HalfSpace& plane) {
      return dot(plane.normal, x) >= plane.depth - slack;
    });
  };
  const Double3 on_plane = added.normal * added.depth;
  if (satisfies_all(on_plane)) return ActiveSet{{added}, 1, on_plane};

  std::optional<ActiveSet> best;
  const auto is_better = [&](const Double3& x) {
    return (!best || length_squared(x) < length_squared(best->point)) && satisfies_all(x);
  };
  for (int i = 0; i < count; ++i) {
    const Double3 edge = cross(added.normal, planes[i].normal);
    const double square = length_squared(edge);
    if (square < plane_determinant) continue;
    const Double3 on_edge =
        on_plane +
        cross(edge, added.normal) * ((planes[i].depth - dot(planes[i].normal, on_plane)) / square);
    if (is_better(on_edge)) best = {{added, planes[i]}, 2, on_edge};
    for (int j = 0; j < i; ++j) {
      const double rate = dot(edge, planes[j].normal);
      if (std::abs(rate) < plane_determinant) continue;
      const Double3 corner =
          on_edge + edge * ((planes[j].depth - dot(planes[j].normal, on_edge)) / rate);
      if (is_better(corner)) best = {{added, planes[i], planes[j]}, 3, corner};
    }
  }
  return best;
}

}  // namespace nestbox::detail
