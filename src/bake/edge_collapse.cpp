#include "bake/edge_collapse.hpp"

#include <algorithm>
#include <queue>
#include <tuple>

namespace nestbox::detail::baking {
namespace {

// In steps of the grid. A new vertex clears the old faces by more than snapping can move it.
constexpr double face_clearance = 16, clearance_tolerance = 4;
constexpr double farthest_vertex = 0x1p34;

// Least volume is a linear program. Aiming at a point this many edge lengths down its slope gives
// much the same vertex, and the nearest one where many tie.
constexpr double aim_depth = 2;

constexpr double free_share = 2e-5;   // Of the hull's area.
constexpr double hidden_share = 0.1;  // Of the cost. The faces around a hidden vertex may show.
// Beside another part, a low bulge blocks more lines than its area tells. So volume counts too, as
// it would on a sphere of the hull's area.
constexpr double volume_weight = 7;

/// The point nearest to `start` on a line that is beyond all the sides.
std::optional<Double3> nearest_on_line(const Double3& start, const Double3& along,
                                       std::span<const HalfSpace> sides) {
  double low = -unbounded, high = unbounded;
  for (const HalfSpace& side : sides) {
    const double slope = dot(side.normal, along), room = side.excess(start) + clearance_tolerance;
    if (slope > double_error) {
      low = std::max(low, -room / slope);
    } else if (slope < -double_error) {
      high = std::min(high, -room / slope);
    } else if (room < 0) {
      return std::nullopt;
    }
  }
  if (low > high) return std::nullopt;
  return start + along * std::clamp(0.0, low, high);
}

/// The point nearest to `aim` that is beyond all the sides, by Seidel's incremental method.
std::optional<Double3> nearest_beyond(const Double3& aim, std::span<const HalfSpace> sides) {
  Double3 point = aim;
  for (std::size_t i = 0; i < sides.size(); ++i) {
    if (sides[i].excess(point) >= -clearance_tolerance) continue;
    const Double3 on_plane = sides[i].projected(aim);
    point = on_plane;
    for (std::size_t j = 0; j < i; ++j) {
      if (sides[j].excess(point) >= -clearance_tolerance) continue;
      const Double3 along = cross(sides[i].normal, sides[j].normal);
      const double sine = length(along);
      if (sine < double_error) return std::nullopt;
      const Double3 across = cross(along / sine, sides[i].normal);
      const auto found = nearest_on_line(on_plane - across * (sides[j].excess(on_plane) / sine),
                                         along / sine, sides.first(j));
      if (!found) return std::nullopt;
      point = *found;
    }
  }
  return point;
}

class Collapser {
 public:
  Collapser(Polytope& hull, IsHidden is_hidden)
      : hull_(hull), is_hidden_(is_hidden), area_(hull.area()) {}

  /// False if no edge could be collapsed.
  bool run(std::size_t max_vertices) {
    const std::size_t before = hull_.vertex_count();
    for (Index face = 0; face < hull_.faces().size(); ++face) {
      const Polytope::Face& triangle = hull_.faces()[face];
      for (int k = 0; k < 3 && triangle.alive; ++k) {
        const Index from = triangle.corners[k], to = triangle.corners[(k + 1) % 3];
        if (from < to) offer(from, to);
      }
    }
    while (!queue_.empty()) {
      const auto [old_cost, from, to] = queue_.top();
      if (hull_.vertex_count() <= max_vertices && old_cost > free_share * area_) break;
      queue_.pop();
      if (!hull_.has_vertex(from) || !hull_.has_vertex(to)) continue;
      const std::optional<Collapse> collapse = plan(from, to);
      if (!collapse) continue;
      if (collapse->cost > old_cost) {
        queue_.emplace(collapse->cost, from, to);
        continue;
      }
      const auto horizon = hull_.add({collapse->point}, collapse->seen).horizon;
      for (const Polytope::Cap::Edge& edge : horizon) offer(edge.from, hull_.vertices().size() - 1);
    }
    return hull_.vertex_count() < before;
  }

 private:
  using Index = Polytope::Index;
  using Entry = std::tuple<double, Index, Index>;

  struct Collapse {
    Double3 point;
    Index seen;
    double cost;  // For each vertex that it saves.
  };

  void offer(Index from, Index to) {
    if (const auto collapse = plan(from, to)) queue_.emplace(collapse->cost, from, to);
  }

  std::optional<Collapse> plan(Index from, Index to) {
    const Double3 a = hull_.vertices()[from].at, b = hull_.vertices()[to].at;
    Double3 slope;
    sides_.clear();
    for (const Index end : {from, to}) {
      hull_.for_each_face_at(end, [&](Index index) {
        const Polytope::Face& face = hull_.faces()[index];
        if (end == to && std::ranges::find(face.corners, from) != face.corners.end()) return;
        const Double3 normal = unit_or(face.normal, {});
        sides_.push_back({normal, dot(normal, end == from ? a : b) + face_clearance});
        slope += face.normal;
      });
    }
    const auto found =
        nearest_beyond((a + b) / 2 - unit_or(slope, {}) * (aim_depth * length(b - a)), sides_);
    if (!found || largest(abs(*found)) > farthest_vertex) return std::nullopt;

    const Double3 point = Grid::snapped(*found);
    const Index seen = hull_.vertices()[from].face;
    if (hull_.height(seen, point) <= 0) return std::nullopt;
    const Polytope::Cap& cap = hull_.cap_of(point, seen);
    if (cap.inner_vertices() < 2) return std::nullopt;
    const double cost = growth_of(cap, point) / static_cast<double>(cap.inner_vertices() - 1);
    return Collapse{point, seen, is_hidden_(point) ? hidden_share * cost : cost};
  }

  double growth_of(const Polytope::Cap& cap, const Double3& point) const {
    double area = 0, volume = 0;
    for (const Index face : cap.faces) {
      area -= length(hull_.faces()[face].normal) / 2;
      volume += hull_.height(face, point) / 6;
    }
    for (const Polytope::Cap::Edge& edge : cap.horizon) {
      const Corners face{hull_.vertices()[edge.from].at, hull_.vertices()[edge.to].at, point};
      area += length(normal_of(face)) / 2;
    }
    return area + volume_weight * volume / std::sqrt(area_);
  }

  Polytope& hull_;
  IsHidden is_hidden_;
  double area_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
  std::vector<HalfSpace> sides_;
};

}  // namespace

void collapse_edges(Polytope& hull, std::size_t max_vertices, IsHidden is_hidden) {
  // An edge that had no collapse may have one after its neighbors have moved.
  while (Collapser(hull, is_hidden).run(max_vertices) && hull.vertex_count() > max_vertices) {
  }
}

}  // namespace nestbox::detail::baking
