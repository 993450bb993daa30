#include "bake/fitting.hpp"

#include <algorithm>
#include <bit>

#include "bake/polytope.hpp"

namespace nestbox::detail::baking {
namespace {

// Each point counts as a cube of this half size, so that flat points have a hull too.
constexpr double point_thickness = 4e-6;
// A vertex that adds less than this share of a hull's volume is not worth its planes.
constexpr double least_vertex_gain = 1e-4;

constexpr int most_pivots = 16;
constexpr double pivot_precision = 1e-4;  // Of the radius.
// Around flat ends, a wider capsule is so much shorter that it has less area.
constexpr std::array capsule_widenings{1.0, 1.03, 1.1, 1.25};

constexpr double work_of_a_scan = 0.15, work_of_a_new_facet = 22, work_of_a_pivot = 60;

Fit fit_hull(const PointSet& points, std::size_t max_vertices, WorkMeter& meter) {
  const Grid grid({{}, all_axes(-1), all_axes(1)}, finest_grid_bits);
  const auto support = [&](const Double3& direction) {
    const Double3 point = farthest_along(points, direction);
    return Polytope::Vertex{grid.to_grid(point + copy_sign(all_axes(point_thickness), direction))};
  };
  std::optional<Polytope> hull = Polytope::tetrahedron(support);
  if (!hull) return {};

  struct Reach {
    Double3 normal;
    double offset, gain;  // Of the farthest point; three times the volume that it would add.
  };
  std::vector<Reach> reaches;
  const double steps_per_unit = 1 / grid.step();
  double volume = hull->volume();
  while (true) {
    for (auto face = static_cast<Polytope::Index>(reaches.size()); face < hull->faces().size();
         ++face) {
      const double size = length(hull->faces()[face].normal);
      const Double3 normal = size > 0 ? hull->faces()[face].normal / size : Double3{};
      const double offset = support_along(points, normal);
      const double height = (offset + point_thickness * l1_norm(normal)) * steps_per_unit -
                            dot(normal, hull->corners(face)[0]);
      // Below half the thickness, the height may be only the rounding of floats.
      const bool is_real = height > point_thickness / 2 * steps_per_unit;
      reaches.push_back({normal, offset, is_real ? height * size / 2 : 0});
    }
    const auto best = std::ranges::max_element(reaches, {}, &Reach::gain);
    if (hull->vertex_count() >= max_vertices || best->gain <= 3 * least_vertex_gain * volume) break;
    const auto face = static_cast<Polytope::Index>(best - reaches.begin());
    const Polytope::Vertex vertex = support(best->normal);
    best->gain = 0;
    if (hull->height(face, vertex.at) <= 0) continue;
    for (const Polytope::Index replaced : hull->add(vertex, face).faces) {
      volume += hull->height(replaced, vertex.at) / 6;
      reaches[replaced].gain = 0;
    }
  }
  meter.spend(static_cast<double>(reaches.size() + 2 * hull->vertices().size() + 20) *
              (work_of_a_new_facet + work_of_a_scan * static_cast<double>(points.packs().size())));

  std::vector<Facet> facets = hull->facets(grid);
  auto facet = facets.begin();
  for (std::size_t face = 0; face < reaches.size(); ++face) {
    if (hull->faces()[face].alive && reaches[face].normal != Double3{}) {
      (facet++)->side.offset = reaches[face].offset;
    }
  }
  std::vector<Double3> corners = hull->points();
  for (Double3& corner : corners) corner = grid.from_grid(corner);
  Fit fit = hull_fit(std::move(facets), corners);
  fit.box = bounding_box_of_rest(points, {}, fit.box.axes);
  return fit;
}

/// The center of the smallest sphere through up to four points, unless they are degenerate.
std::optional<Double3> circumcenter(std::span<const Double3> points) {
  if (points.size() <= 2) return (points.front() + points.back()) / 2;
  const Double3 a = points[1] - points[0], b = points[2] - points[0], normal = cross(a, b);
  const bool is_triangle = points.size() == 3;
  const Double3 c = is_triangle ? normal : points[3] - points[0];
  const double determinant = 2 * dot(normal, c);
  if (std::abs(determinant) < tiny) return std::nullopt;
  return points[0] + (cross(b, c) * length_squared(a) + cross(c, a) * length_squared(b) +
                      normal * (is_triangle ? 0 : length_squared(c))) /
                         determinant;
}

struct Ball {
  Double3 center;
  double radius = 0;
};

/// The smallest ball around the few points, of which the last is on it. Keeps those that define it.
Ball smallest_ball_of_few(std::vector<Double3>& points, int most_on_ball) {
  Ball best{{}, unbounded};
  unsigned best_subset = 0;
  const auto chosen_by = [&](unsigned subset, std::array<Double3, 4>& chosen) {
    std::size_t count = 0;
    for (const int index : LaneSet{subset}) chosen[count++] = points[index];
    return std::span(chosen).first(count);
  };
  std::array<Double3, 4> chosen;
  for (unsigned subset = 1U << (points.size() - 1); subset < 1U << points.size(); ++subset) {
    if (std::popcount(subset) > most_on_ball) continue;
    const std::optional<Double3> center = circumcenter(chosen_by(subset, chosen));
    if (!center) continue;
    double square = 0;
    for (const Double3& point : points) square = std::max(square, length_squared(point - *center));
    if (std::sqrt(square) >= best.radius) continue;
    best = {*center, std::sqrt(square)};
    best_subset = subset;
  }
  const auto kept = chosen_by(best_subset, chosen);
  points.assign(kept.begin(), kept.end());
  return best;
}

/// The smallest sphere around the points, or if `axis` is not zero the smallest circle around them
/// as seen along it. It pivots on the farthest point, as Gärtner (1999) does.
Ball smallest_ball(const PointSet& points, const Double3& axis, WorkMeter& meter) {
  const auto flattened = [&](const Double3& point) { return point - axis * dot(point, axis); };
  std::vector<Double3> on_ball{flattened(points[0])};
  Ball ball{on_ball[0]};
  for (int pivots = 0;; ++pivots) {
    meter.spend(work_of_a_pivot + 4 * work_of_a_scan * static_cast<double>(points.packs().size()));
    const Double3 farthest = flattened(farthest_from(points, ball.center, axis));
    const double distance = length(farthest - ball.center);
    if (distance <= ball.radius * (1 + pivot_precision) || pivots == most_pivots) {
      return {ball.center, distance};
    }
    on_ball.push_back(farthest);
    ball = smallest_ball_of_few(on_ball, axis == Double3{} ? 4 : 3);
  }
}

Fit fit_round(const PointSet& points, const Form& form, WorkMeter& meter) {
  const Double3 axis = form.kind == Kind::sphere ? Double3{} : form.axes[2];
  const Ball ball = smallest_ball(points, axis, meter);
  if (form.kind == Kind::sphere) return round_fit(form, ball.center, ball.radius, 0);
  const auto between = [&](double low, double high, double radius) {
    return round_fit(form, ball.center + axis * ((low + high) / 2), radius,
                     std::max(0.0, high - low) / 2);
  };
  if (form.kind == Kind::cylinder) {
    return between(-support_along(points, -axis), support_along(points, axis), ball.radius);
  }
  Fit best;
  for (const double widening : capsule_widenings) {
    meter.spend(static_cast<double>(points.packs().size()));
    const auto [low, high] = capsule_ends(points, ball.center, axis, ball.radius * widening);
    const Fit capsule = between(low, high, ball.radius * widening);
    if (!best.empty() && capsule.area() >= best.area()) break;
    best = capsule;
  }
  return best;
}

/// The nearest axes of which one is exactly across the mirror.
Matrix symmetric_axes(const Matrix& axes, int mirror_axis) {
  const int across = largest_axis(abs(transposed_times(axes, unit_vector(mirror_axis))));
  const Matrix frame = axes_from(unit_vector(mirror_axis), axes[(across + 1) % 3]);
  Matrix turned;
  for (int k = 0; k < 3; ++k) turned[(across + 1 + k) % 3] = frame[k];
  return turned;
}

Fit fit_of_kind(const PointSet& points, const Form& form, std::size_t hull_vertices,
                WorkMeter& meter) {
  if (is_round(form.kind)) return fit_round(points, form, meter);
  Fit fit = form.kind == Kind::hull ? fit_hull(points, hull_vertices, meter) : Fit{};
  if (fit.empty()) fit.box = bounding_box_of_rest(points, {}, form.axes);
  fit.kind = form.kind;
  fit.symmetry = form.symmetry;
  return fit;
}

}  // namespace

Fit fit_around(const PointSet& points, Form form, std::size_t hull_vertices, WorkMeter& meter) {
  if (points.size() == 0) return {};
  if (!form.symmetry.central) return fit_of_kind(points, form, hull_vertices, meter);

  form.axes = symmetric_axes(form.axes, form.symmetry.axis);
  if (form.kind == Kind::box) {
    Fit box = fit_of_kind(points, form, hull_vertices, meter);
    box.symmetrize();
    return box;
  }
  PointSet both = points;
  for (std::size_t index = 0; index < points.size(); ++index) {
    both.add(to_vec3(reflected(points[index], form.symmetry.axis)));
  }
  meter.spend(2 * static_cast<double>(both.packs().size()));
  Fit fit = fit_of_kind(both, form, hull_vertices, meter);
  if (form.kind != Kind::hull) fit.symmetrize();
  return fit;
}

}  // namespace nestbox::detail::baking
