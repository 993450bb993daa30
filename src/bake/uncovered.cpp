#include "bake/uncovered.hpp"

#include <algorithm>
#include <iterator>

#include "math/tolerances.hpp"

namespace nestbox::detail::baking {
namespace {

// Triangles that are close in a file tend to be close in space, so a run of them meets few parts.
constexpr std::size_t run_length = 64;

// In unit space, how finely the edge of a hole is followed along a round part.
constexpr double hole_edge_step = 0.002;

using Fits = std::vector<const Fit*>;

Fits fits_near_run(FunctionRef<Corners(std::size_t)> corners_of_triangle, std::size_t first,
                   std::size_t last, std::span<const Fit> fits) {
  FitBox bound;
  for (std::size_t triangle = first; triangle < last; ++triangle) {
    for (const Double3& corner : corners_of_triangle(triangle)) bound.include(corner);
  }
  Fits nearby;
  for (const Fit& fit : fits) {
    if (gap_between(bound, fit.box) <= double_error) nearby.push_back(&fit);
  }
  return nearby;
}

/// True if one of the part's own sides separates it from the corners.
bool is_clear_of(std::span<const Double3> corners, const Fit& fit) {
  const FitBox bound = bounding_box(corners, fit.box.axes);
  if (largest(max(bound.low - fit.box.high, fit.box.low - bound.high)) > 0) return true;
  if (fit.kind == Kind::box) return false;
  const HalfSpace side = fit.side_toward(mean_of(corners));
  return std::ranges::all_of(corners,
                             [&](const Double3& corner) { return side.excess(corner) > 0; });
}

bool any_holds(const Fits& fits, std::span<const Double3> corners) {
  return std::ranges::any_of(fits, [&](const Fit* fit) {
    return std::ranges::all_of(corners, [&](const Double3& corner) { return fit->holds(corner); });
  });
}

/// Cuts the piece along the part's sides and gives the fragments outside it. False, with
/// `fragments` to be ignored, if the piece turns out to miss the part.
bool cut_along_sides(Polygon piece, const Fit& fit, std::vector<Polygon>& fragments) {
  for (std::size_t k = 0; k < 6 + fit.facets.size(); ++k) {
    const HalfSpace side = k < 6 ? side_of(fit.box, static_cast<int>(k)) : fit.facets[k - 6].side;
    const auto is_beyond = [&](const Double3& corner) { return side.excess(corner) > 0; };
    const auto is_within = [&](const Double3& corner) { return side.excess(corner) < 0; };
    if (std::ranges::none_of(piece.corners, is_beyond)) continue;
    if (std::ranges::none_of(piece.corners, is_within)) return false;
    fragments.push_back(clipped(piece, side.opposite()));
    piece = clipped(piece, side);
  }
  return true;
}

/// Divides a polygon until each piece is in one round part, or has a point in none.
class RoundCover {
 public:
  RoundCover(std::uint32_t triangle, double resolution, std::vector<BarePatch>& bare)
      : triangle_(triangle), resolution_(resolution), bare_(bare) {}

  void check(const Polygon& piece, Fits rounds, int depth) {
    if (piece.corners.empty()) return;
    std::erase_if(rounds, [&](const Fit* fit) { return is_clear_of(piece.corners, *fit); });
    const Double3 middle = mean_of(piece.corners);
    if (rounds.empty()) return bare_.push_back({middle, area_of(piece), triangle_});
    if (any_holds(rounds, piece.corners)) return;

    const double extent = largest(bounding_box(piece.corners).size());
    if (extent < hole_edge_step && (finds_hole(piece, rounds) || extent <= resolution_)) return;
    // Halving alone would never be done with a seam along a line, as between two flat ends.
    const Fit* nearest =
        std::ranges::min(rounds, {}, [&](auto* fit) { return fit->excess(middle); });
    const Double3 farthest =
        std::ranges::max(piece.corners, {}, [&](auto& corner) { return nearest->excess(corner); });
    HalfSpace side = nearest->side_toward(farthest);
    side.offset -= resolution_ / 4;
    const auto halves = depth % 2 == 0
                            ? std::array{clipped(piece, side), clipped(piece, side.opposite())}
                            : halves_of(piece);
    for (const Polygon& half : halves) check(half, rounds, depth + 1);
  }

 private:
  /// The corners may lie on a box or a hull, so the probes are a little inward of them.
  bool finds_hole(const Polygon& piece, const Fits& rounds) {
    const Double3 middle = mean_of(piece.corners);
    const double share = area_of(piece) / static_cast<double>(piece.corners.size());
    std::optional<BarePatch> hole;
    for (const Double3& corner : piece.corners) {
      const Double3 probe = corner + (middle - corner) / 4;
      if (any_holds(rounds, {&probe, 1})) continue;
      hole = {probe, share + (hole ? hole->area : 0), triangle_};
    }
    if (hole) bare_.push_back(*hole);
    return hole.has_value();
  }

  std::uint32_t triangle_;
  double resolution_;
  std::vector<BarePatch>& bare_;
};

}  // namespace

std::vector<Polygon> pieces_outside(Polygon piece, std::span<const Fit* const> fits) {
  std::vector<Polygon> outside, next, fragments;
  const std::vector<Double3> whole = piece.corners;
  outside.push_back(std::move(piece));
  for (const Fit* fit : fits) {
    if (is_round(fit->kind) || is_clear_of(whole, *fit)) continue;
    next.clear();
    for (Polygon& fragment : outside) {
      fragments.clear();
      if (!is_clear_of(fragment.corners, *fit) && cut_along_sides(fragment, *fit, fragments)) {
        std::ranges::move(fragments, std::back_inserter(next));
      } else {
        next.push_back(std::move(fragment));
      }
    }
    outside.swap(next);
    if (outside.empty()) break;
  }
  return outside;
}

std::vector<BarePatch> uncovered_surface(std::size_t triangle_count,
                                         FunctionRef<Corners(std::size_t)> corners_of_triangle,
                                         std::span<const Fit> fits, double resolution) {
  std::vector<BarePatch> patches;
  for (std::size_t first = 0; first < triangle_count; first += run_length) {
    const std::size_t last = std::min(first + run_length, triangle_count);
    const Fits nearby = fits_near_run(corners_of_triangle, first, last, fits);
    Fits rounds = nearby;
    std::erase_if(rounds, [](const Fit* fit) { return !is_round(fit->kind); });
    for (std::size_t triangle = first; triangle < last; ++triangle) {
      const Corners corners = corners_of_triangle(triangle);
      if (any_holds(nearby, corners)) continue;
      RoundCover cover(static_cast<std::uint32_t>(triangle), resolution, patches);
      for (const Polygon& fragment : pieces_outside({{corners.begin(), corners.end()}}, nearby)) {
        cover.check(fragment, rounds, 0);
      }
    }
  }
  return patches;
}

}  // namespace nestbox::detail::baking
