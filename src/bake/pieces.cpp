#include "bake/pieces.hpp"

#include <algorithm>
#include <bit>

namespace nestbox::detail::baking {
namespace {

constexpr std::uint32_t no_corner = ~0U;

/// Where the edge from a kept corner to a cut one meets the plane.
Double3 crossing(const Double3& kept, const Double3& cut, const HalfSpace& side) {
  const double depth = -side.excess(kept);
  return kept + (cut - kept) * (depth / (depth + side.excess(cut)));
}

/// Joins the corners that a cut made, those from `first` on, into the new face. Each finds its
/// neighbor by walking around an old face, which ends however rounding sorted the corners.
void close_cut(Polyhedron& piece, std::uint32_t first) {
  std::vector<std::uint32_t>& other_ends = piece.other_ends;
  for (std::uint32_t corner = first; corner < piece.corners.size(); ++corner) {
    std::uint32_t end = other_ends[3 * corner];
    while (end / 3 < first) end = other_ends[end - end % 3 + (end + 1) % 3];
    other_ends[3 * corner + 2] = end + 1;
    other_ends[end + 1] = 3 * corner + 2;
  }
}

}  // namespace

Polyhedron polyhedron_of(const FitBox& box) {
  // Neighboring corners are mirror images, so they list the axes in opposite orders.
  const auto end_along = [](std::uint32_t corner, std::uint32_t axis) {
    return 3 * corner + (std::popcount(corner) % 2 == 0 ? axis : 2 - axis);
  };
  const std::array<Double3, 8> corners = corners_of(box);
  Polyhedron piece{{corners.begin(), corners.end()}, std::vector<std::uint32_t>(24)};
  for (std::uint32_t corner = 0; corner < 8; ++corner) {
    for (std::uint32_t axis = 0; axis < 3; ++axis) {
      piece.other_ends[end_along(corner, axis)] = end_along(corner ^ (1U << axis), axis);
    }
  }
  return piece;
}

std::array<Polygon, 6> faces_of(const FitBox& box) {
  std::array<Polygon, 6> faces;
  for (int face = 0; face < 6; ++face) {
    const int axis = face % 3, first = (face / 3) << axis;
    const int u = 1 << ((axis + 1) % 3), v = 1 << ((axis + 2) % 3);
    faces[face].corners = {box.corner(first), box.corner(first | u), box.corner(first | u | v),
                           box.corner(first | v)};
  }
  return faces;
}

Double3 area_vector_of(const Polygon& polygon) {
  const std::vector<Double3>& corners = polygon.corners;
  Double3 sum;
  for (std::size_t k = 2; k < corners.size(); ++k) {
    sum += cross(corners[k - 1] - corners[0], corners[k] - corners[0]);
  }
  return sum;
}

Double3 mean_of(std::span<const Double3> corners) {
  Double3 sum;
  for (const Double3& corner : corners) sum += corner;
  return sum / static_cast<double>(corners.size());
}

Polygon clipped(const Polygon& piece, const HalfSpace& side) {
  Polygon kept;
  kept.corners.reserve(piece.corners.size() + 1);
  for (std::size_t k = 0; k < piece.corners.size(); ++k) {
    const Double3& from = piece.corners[k];
    const Double3& to = piece.corners[(k + 1) % piece.corners.size()];
    const double from_excess = side.excess(from), to_excess = side.excess(to);
    if (from_excess <= 0) kept.corners.push_back(from);
    if (from_excess < 0 && to_excess > 0) kept.corners.push_back(crossing(from, to, side));
    if (from_excess > 0 && to_excess < 0) kept.corners.push_back(crossing(to, from, side));
  }
  return kept;
}

// The method is that of Powell and Abel (2015).
Polyhedron clipped(const Polyhedron& piece, const HalfSpace& side) {
  Polyhedron kept;
  kept.corners.reserve(piece.corners.size() + 4);
  kept.other_ends.reserve(piece.other_ends.size() + 12);
  std::vector<std::uint32_t> new_index(piece.corners.size(), no_corner);
  for (std::size_t corner = 0; corner < piece.corners.size(); ++corner) {
    if (side.excess(piece.corners[corner]) > 0) continue;
    new_index[corner] = kept.corners.size();
    kept.corners.push_back(piece.corners[corner]);
  }
  const auto old_corners = static_cast<std::uint32_t>(kept.corners.size());
  kept.other_ends.resize(3 * old_corners);

  for (std::uint32_t end = 0; end < piece.other_ends.size(); ++end) {
    if (new_index[end / 3] == no_corner) continue;
    const std::uint32_t other = piece.other_ends[end], new_end = 3 * new_index[end / 3] + end % 3;
    if (new_index[other / 3] != no_corner) {
      kept.other_ends[new_end] = 3 * new_index[other / 3] + other % 3;
    } else {
      kept.other_ends[new_end] = kept.other_ends.size();
      kept.other_ends.insert(kept.other_ends.end(), {new_end, 0, 0});
      kept.corners.push_back(crossing(piece.corners[end / 3], piece.corners[other / 3], side));
    }
  }
  close_cut(kept, old_corners);
  return kept;
}

}  // namespace nestbox::detail::baking
