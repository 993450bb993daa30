// Builds a polytope's planes and facets from the exact hull of its points.
#include "convex/polytope.hpp"

#include <algorithm>
#include <map>
#include <numbers>
#include <numeric>
#include <set>
#include <tuple>

#include "convex/grid_hull.hpp"
#include "math/nearest.hpp"
#include "math/rotation.hpp"
#include "math/tolerances.hpp"

namespace nestbox::detail {
namespace {

/// With 52 sides the corners are 0.18% out. A multiple of four puts a side across each axis.
constexpr int prism_sides = 52;

/// An edge whose faces' normals have a lower cosine is bevelled, and so is a tip whose faces' have
/// a lower one with its direction. Elsewhere a margin grows to no more than about four times
/// itself.
constexpr double sharp_edge_cosine = -0.5, sharp_tip_cosine = 0.25;

Double3 widened(const GridPoint& point) {
  return {static_cast<double>(point[0]), static_cast<double>(point[1]),
          static_cast<double>(point[2])};
}

/// Works in scaled space, where angles are true.
class PolytopeBuilder {
 public:
  PolytopeBuilder(std::span<const Double3> points, const Double3& scale) : scale_(scale) {
    std::vector<GridPoint> grid;
    for (const Double3& point : points) {
      const auto steps = [](double x) { return std::int64_t{std::llround(x / polytope_grid)}; };
      grid.push_back({steps(point.x), steps(point.y), steps(point.z)});
    }
    std::map<std::uint32_t, std::uint32_t> renumbered;
    for (GridFace face : grid_hull(grid)) {
      for (std::uint32_t& corner : face.corners) {
        const auto [entry, is_new] = renumbered.emplace(corner, result_.vertices.size());
        if (is_new) result_.vertices.push_back(widened(grid[corner]) * polytope_grid);
        corner = entry->second;
      }
      const Double3 area =
          times(widened(face.normal), {scale.y * scale.z, scale.z * scale.x, scale.x * scale.y}) *
          (polytope_grid * polytope_grid / 2);
      faces_.push_back({face, area / length(area), length(area)});
      result_.area += length(area), result_.volume += dot(area, at(face.corners[0])) / 3;
    }
    std::ranges::stable_sort(faces_, std::greater(), &Face::area);
  }

  Polytope build(double flatness) {
    const std::size_t count = result_.vertices.size();
    result_.rough_vertices.resize((count + width - 1) / width);
    for (std::size_t i = 0; i < result_.rough_vertices.size() * width; ++i) {
      result_.rough_vertices[i / width].set(static_cast<int>(i % width),
                                            to_vec3(result_.vertices[std::min(i, count - 1)]));
    }
    add_faces(), add_edge_bevels(), add_tip_bevels();
    add_facets(flatness);
    return std::move(result_);
  }

 private:
  struct Face : GridFace {
    Double3 unit_normal;
    double area;
  };

  [[nodiscard]] Double3 at(std::uint32_t vertex) const {
    return times(result_.vertices[vertex], scale_);
  }

  /// The unit normal and the offset, in the cube, of the plane that rests on the polytope.
  [[nodiscard]] std::pair<Double3, double> plane_toward(const Double3& direction) const {
    const Double3 normal = unit_or(times(direction, scale_), {1, 0, 0});
    return {normal, dot(normal, result_.vertices[result_.farthest(normal)])};
  }

  void add_plane(const Double3& direction) {
    const auto [normal, offset] = plane_toward(direction);
    const int first = plane_count_++ % Polytope::Planes::count;
    Polytope::Planes& planes = first == 0 ? result_.planes.emplace_back() : result_.planes.back();
    for (int lane = first; lane < Polytope::Planes::count; ++lane) {
      planes.x[lane] = normal.x, planes.y[lane] = normal.y, planes.z[lane] = normal.z;
      planes.offset[lane] = offset;
    }
  }

  void add_faces() {
    std::set<GridPoint> seen;
    for (const Face& face : faces_) {
      const auto [x, y, z] = face.normal;
      const std::int64_t common = std::gcd(std::gcd(x, y), z);
      if (seen.insert({x / common, y / common, z / common}).second) add_plane(face.unit_normal);
    }
  }

  void add_edge_bevels() {
    std::map<std::pair<std::uint32_t, std::uint32_t>, Double3> normals;
    for (const Face& face : faces_) {
      for (int i = 0; i < 3; ++i) {
        const std::uint32_t from = face.corners[i], to = face.corners[(i + 1) % 3];
        const auto [twin, is_first] = normals.emplace(std::minmax(from, to), face.unit_normal);
        if (!is_first && dot(twin->second, face.unit_normal) < sharp_edge_cosine)
          add_plane(cross(at(to) - at(from), face.unit_normal - twin->second));
      }
    }
  }

  void add_tip_bevels() {
    std::vector<bool> is_blunt(result_.vertices.size());
    for (const Face& face : faces_) {
      for (const std::uint32_t corner : face.corners) {
        if (dot(face.unit_normal, at(corner)) >= sharp_tip_cosine * length(at(corner)))
          is_blunt[corner] = true;
      }
    }
    for (std::uint32_t vertex = 0; vertex < is_blunt.size(); ++vertex) {
      if (!is_blunt[vertex] && result_.farthest(times(at(vertex), scale_)) == vertex)
        add_plane(at(vertex));
    }
  }

  /// The convex polygon around some vertices, seen against `normal`, by Andrew's monotone chain.
  [[nodiscard]] std::vector<std::uint32_t> outline(std::vector<std::uint32_t> vertices,
                                                   const Double3& normal, double flatness) const {
    const Matrix frame = frame_around(normal);
    const auto seen = [&](std::uint32_t vertex) {
      return Double3{dot(at(vertex), frame[0]), dot(at(vertex), frame[1]), 0};
    };
    const auto bulge = [&](std::uint32_t before, std::uint32_t corner, std::uint32_t after) {
      const Double3 chord = unit_or(seen(after) - seen(before), {});
      return cross(seen(corner) - seen(before), chord).z;
    };
    std::ranges::sort(vertices, {},
                      [&](std::uint32_t i) { return std::tuple(seen(i).x, seen(i).y, i); });
    std::vector<std::uint32_t> ring;
    for (int side = 0; side < 2; ++side) {
      const std::size_t kept = ring.size() + 1;
      for (const std::uint32_t next : vertices) {
        while (ring.size() > kept && bulge(ring[ring.size() - 2], ring.back(), next) <= 0)
          ring.pop_back();
        ring.push_back(next);
      }
      ring.pop_back();
      std::ranges::reverse(vertices);
    }
    while (ring.size() > 2) {
      // The distance from the chord itself, so that the ends of a needle stay.
      std::pair<double, std::size_t> flattest{infinity, 0};
      for (std::size_t i = 0; i < ring.size(); ++i) {
        const Double3 corner = seen(ring[i]), after = seen(ring[(i + 1) % ring.size()]),
                      before = seen(ring[(i + ring.size() - 1) % ring.size()]);
        flattest =
            std::min(flattest, {length(corner - nearest_on_segment(corner, before, after)), i});
      }
      if (flattest.first > flatness && ring.size() <= max_facet_corners) break;
      ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(flattest.second));
    }
    return ring;
  }

  /// The largest triangle that is left gives its plane to all that lie in it.
  void add_facets(double flatness) {
    bool is_flat = false;
    for (std::vector<Face> left = faces_; !left.empty();) {
      const Face first = left.front();
      const auto is_on = [&](std::uint32_t vertex) {
        return std::ranges::count(first.corners, vertex) != 0 ||
               dot(first.unit_normal, at(first.corners[0]) - at(vertex)) <= flatness;
      };
      std::erase_if(left, [&](const Face& face) {
        return dot(face.unit_normal, first.unit_normal) > 0 &&
               std::ranges::all_of(face.corners, is_on);
      });
      std::vector<std::uint32_t> corners;
      for (std::uint32_t vertex = 0; vertex < result_.vertices.size(); ++vertex) {
        if (is_on(vertex)) corners.push_back(vertex);
      }
      is_flat = is_flat || corners.size() == result_.vertices.size();
      corners = outline(std::move(corners), first.unit_normal, flatness);
      // A sliver is no facet, but a flat polytope has no other sides.
      if (corners.size() < 3 && !is_flat && !result_.facets.empty()) continue;
      Double3 sum;
      for (const std::uint32_t corner : corners) sum += result_.vertices[corner];
      const auto [normal, offset] = plane_toward(first.unit_normal);
      result_.facets.push_back(
          {normal, offset, sum / static_cast<double>(corners.size()), std::move(corners)});
    }
  }

  Double3 scale_;
  std::vector<Face> faces_;  // The largest first.
  int plane_count_ = 0;
  Polytope result_;
};

}  // namespace

Polytope Polytope::around(std::span<const Double3> points, const Double3& scale, double flatness) {
  return PolytopeBuilder(points, scale).build(flatness);
}

Polytope Polytope::cube() {
  std::vector<Double3> corners(8);
  for (int i = 0; i < 8; ++i) corners[i] = Double3((i & 1) * 2 - 1, (i & 2) - 1, (i >> 1 & 2) - 1);
  return around(corners, {1, 1, 1}, touch_tolerance);
}

Polytope Polytope::prism() {
  constexpr double half_step = std::numbers::pi / prism_sides;
  const double radius = 1 / sine_cosine(half_step).cosine;
  std::vector<Double3> corners;
  for (int i = 0; i < prism_sides; ++i) {
    const auto [sine, cosine] = sine_cosine((2 * i + 1) * half_step);
    for (const double end : {-1.0, 1.0}) corners.emplace_back(end, radius * cosine, radius * sine);
  }
  return around(corners, {1, 1, 1}, touch_tolerance);
}

}  // namespace nestbox::detail
