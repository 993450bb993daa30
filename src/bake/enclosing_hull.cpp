// Rounding cannot uncover a point: each is first widened to a box, whose half size is more than
// rounding moves a vertex. From there on the hull only grows.
#include "bake/enclosing_hull.hpp"

#include <algorithm>
#include <limits>

#include "bake/relaxation.hpp"

namespace nestbox::detail::baking {
namespace {

constexpr std::size_t any_count = std::numeric_limits<std::size_t>::max();

// Half sizes of that box, as shares of the points' extent. The least is hundreds of steps of the
// grid. A flat hull is made thick enough that other programs find a volume in it.
constexpr double least_widening = 0x1p-23, flat_widening = 0x1p-17;
constexpr double lone_point_extent = 1e-12;  // Keeps a hull around the origin from underflow.

// A hull with over this many vertices more than are allowed is first replaced by the tangent planes
// of a coarser one. Those have about four corners for each of its vertices.
constexpr std::size_t most_collapses = 1200, coarse_extra_vertices = 256;

// Collapses that add less than this share of the area leave nothing to relax.
constexpr double least_relaxed_growth = 0.005;

bool is_flat(const std::optional<Quickhull>& hull) {
  if (!hull) return true;
  const double area = hull->polytope.area();
  return hull->polytope.volume() < flat_widening / 2 * area * std::sqrt(area);
}

std::vector<Double3> points_of(const Polytope& hull, const Grid& grid) {
  std::vector<Double3> points = hull.points();
  for (Double3& point : points) point = grid.from_grid(point);
  return points;
}

/// Not many points, whose hull holds the given ones. They are among those, unless there are many.
std::vector<Double3> outline_of(std::span<const Double3> points, std::size_t max_vertices) {
  const FitBox bound = bounding_box(points);
  const Grid grid(bound, finest_grid_bits);
  std::optional<Quickhull> hull = quickhull(points, grid, max_vertices + most_collapses);
  if (!hull) return {points.begin(), points.end()};
  if (hull->outside.empty()) return sources_of(hull->polytope, points);

  std::vector<Double3> extremes = sources_of(hull->polytope, points);
  const auto coarse = quickhull(extremes, grid, max_vertices + coarse_extra_vertices);
  if (!coarse) return {points.begin(), points.end()};
  for (const Polytope::Index point : hull->outside) extremes.push_back(points[point]);
  std::vector<Facet> facets = coarse->polytope.facets(grid);
  for (const Double3& point : extremes) {
    for (Facet& facet : facets) {
      facet.side.offset = std::max(facet.side.offset, dot(facet.side.normal, point));
    }
  }
  Polyhedron outer = polyhedron_of(bound);
  for (const Facet& facet : facets) outer = clipped(outer, facet.side);
  return outer.corners;
}

/// The vertices of a hull around the points. Unless it `must_finish`, too many may be left.
std::vector<Double3> simplified(std::span<const Double3> points, std::size_t max_vertices,
                                IsHidden is_hidden, bool must_finish) {
  const Grid grid(bounding_box(points), collapse_grid_bits);
  std::optional<Quickhull> hull = quickhull(points, grid, any_count);
  if (!hull) return {points.begin(), points.end()};
  const auto area_of_hull = [&] { return hull->polytope.area() * grid.step() * grid.step(); };
  const double least_area = area_of_hull();
  collapse_edges(hull->polytope, max_vertices,
                 [&](const Double3& point) { return is_hidden(grid.from_grid(point)); });
  OuterHull best{points_of(hull->polytope, grid), area_of_hull()};

  if (best.vertices.size() > max_vertices) {
    const auto inner = must_finish ? quickhull(points, grid, max_vertices) : std::nullopt;
    auto scaled = inner ? scaled_around(points, points_of(inner->polytope, grid)) : std::nullopt;
    if (!scaled) return best.vertices;
    best = std::move(*scaled);
  }
  if (best.area < least_area * (1 + least_relaxed_growth)) return best.vertices;
  const std::optional<OuterHull> relaxed = relaxed_around(points, best.vertices, is_hidden);
  return relaxed && relaxed->area < best.area ? relaxed->vertices : best.vertices;
}

/// The hull of points that are floats, unless it is flat or has too many vertices.
std::optional<Hull> hull_of_floats(std::span<const Double3> points, std::size_t max_vertices,
                                   bool may_be_thin) {
  const auto found = quickhull(points, Grid(bounding_box(points), finest_grid_bits), any_count);
  if (!found || (!may_be_thin && is_flat(found))) return std::nullopt;
  const Polytope& polytope = found->polytope;
  if (polytope.vertex_count() > max_vertices) return std::nullopt;
  Hull hull;
  std::vector<std::uint32_t> index(polytope.vertices().size());
  for (Polytope::Index vertex = 0; vertex < index.size(); ++vertex) {
    if (!polytope.has_vertex(vertex)) continue;
    index[vertex] = hull.mesh.vertices.size();
    hull.mesh.vertices.push_back(to_vec3(points[polytope.vertices()[vertex].source]));
  }
  for (const Polytope::Face& face : polytope.faces()) {
    const auto [a, b, c] = face.corners;
    if (face.alive) hull.mesh.triangles.push_back({index[a], index[b], index[c]});
  }
  return hull;
}

/// Rounds the points. False if one moves by more than `limit` along an axis.
bool round_within(std::vector<Double3>& points, const Rounding& rounding, const Double3& limit) {
  bool within = true;
  for (Double3& point : points) {
    const Double3 stored = rounding.rounded(point);
    within = within && largest(abs(stored - point) - limit) <= 0;
    point = stored;
  }
  return within;
}

std::optional<Hull> own_hull(std::vector<Double3> outline, std::size_t max_vertices,
                             const Rounding& rounding) {
  const double noise = double_error * largest(bounding_box(outline).size());
  if (!round_within(outline, rounding, all_axes(noise))) return std::nullopt;
  return hull_of_floats(outline, max_vertices, false);
}

std::vector<Double3> with_images(std::span<const Double3> points, const Rounding& rounding) {
  std::vector<Double3> both(points.begin(), points.end());
  for (const Double3& point : points) both.push_back(rounding.image_of(point));
  return both;
}

Error too_large_for_floats() {
  return {ErrorCode::too_large, "a hull would be too large for a float"};
}

}  // namespace

std::vector<Double3> widened(std::span<const Double3> points, const Double3& margin) {
  std::vector<Double3> corners;
  corners.reserve(8 * points.size());
  for (const Double3& point : points) {
    std::ranges::copy(corners_of({{}, point - margin, point + margin}),
                      std::back_inserter(corners));
  }
  return corners;
}

Result<Hull> enclosing_hull(std::span<const Double3> points, std::size_t max_vertices,
                            const Rounding& rounding, IsHidden is_hidden) {
  std::vector<Double3> outline = outline_of(points, max_vertices);
  if (auto own = own_hull(outline, max_vertices, rounding)) return std::move(*own);

  const FitBox bound = bounding_box(outline);
  const bool flat = is_flat(quickhull(outline, Grid(bound, finest_grid_bits), max_vertices));
  // Widening multiplies the vertices, so it comes after most collapses where it can.
  if (!flat) outline = simplified(outline, max_vertices, is_hidden, false);

  const FitBox wider = bounding_box(outline);
  const Double3 errors = rounding.error_within(max(abs(wider.low), abs(wider.high)));
  const double extent = std::max(
      largest(errors), wider.low == wider.high ? lone_point_extent : largest(wider.size()));
  Double3 margin = errors + all_axes((flat ? flat_widening : least_widening) * extent);
  // A vertex that ends up far out is rounded more coarsely, and needs a second try.
  for (; largest(margin) < Rounding::largest_float; margin = margin * 2) {
    std::vector<Double3> vertices = simplified(outline_of(widened(outline, margin), max_vertices),
                                               max_vertices, is_hidden, true);
    const FitBox reach = bounding_box(vertices);
    if (largest(max(abs(reach.low), abs(reach.high))) > Rounding::largest_float) break;
    if (!round_within(vertices, rounding, margin - all_axes(least_widening / 2 * extent))) continue;
    if (auto hull = hull_of_floats(vertices, max_vertices, true)) return std::move(*hull);
  }
  return too_large_for_floats();
}

Result<Hull> symmetric_hull(std::span<const Double3> points, std::size_t max_vertices,
                            const Rounding& rounding, IsHidden is_hidden) {
  std::vector<Double3> outline = outline_of(with_images(points, rounding), max_vertices);
  if (auto own = own_hull(with_images(outline, rounding), max_vertices, rounding)) {
    return std::move(*own);
  }
  for (Double3& point : outline) {
    if (point[rounding.axis] < rounding.plane) point = rounding.image_of(point);
  }
  const Result<Hull> half = enclosing_hull(outline, max_vertices / 2, rounding, is_hidden);
  if (!half) return half.error();
  const std::vector<Double3> vertices(half->mesh.vertices.begin(), half->mesh.vertices.end());
  if (auto hull = hull_of_floats(with_images(vertices, rounding), max_vertices, true)) {
    return std::move(*hull);
  }
  return too_large_for_floats();
}

Fit exact_hull_fit(std::span<const Double3> points) {
  const FitBox bound = bounding_box(points);
  const Grid grid(bound, finest_grid_bits - 1);
  std::optional<Quickhull> hull = quickhull(points, grid, any_count);
  if (!hull) {
    const Double3 margin = all_axes(least_widening / 16 * largest(bound.size()));
    hull = quickhull(widened(points, margin), grid, any_count);
  }
  if (!hull) return {bound};
  return hull_fit(hull->polytope.facets(grid), points);
}

}  // namespace nestbox::detail::baking
