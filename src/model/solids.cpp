// A hull is taken as the convex hull of its vertices, whatever rounding did to its triangles. Those
// only have to lie on that surface, and to cover it.
#include "model/solids.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "math/rotation.hpp"
#include "model/topology.hpp"

namespace nestbox::detail {
namespace {

OrientedBox frame_between(const Double3& a, const Double3& b, double girth) {
  const Double3 half = (b - a) * 0.5;
  return {a + half, {length(half), girth, girth}, frame_along(half, {})};
}

/// A cube for the points, centered within their hull. Its sides are powers of two and its center
/// is on the grid, so that most coordinates are carried into it exactly.
OrientedBox cube_around(std::span<const Vec3> points) {
  Double3 center, half;
  for (const Vec3& point : points) center += point;
  center = center / static_cast<double>(points.size());
  for (const Vec3& point : points) half = max(half, abs(point - center));
  const double least = touch_tolerance * largest(half) + tiny;
  for (int axis = 0; axis < 3; ++axis) {
    half[axis] = std::ldexp(2.0, std::ilogb(half[axis] + least));
    const double step = half[axis] * polytope_grid;
    center[axis] = std::round(center[axis] / step) * step;
  }
  return {center, half, {}};
}

/// The planes of a hull's faces in model space, about the center of its cube.
class HullDepth {
 public:
  explicit HullDepth(const Solid& hull) : center_(hull.frame.center) {
    const Double3& half = hull.frame.half_size;
    for (const Polytope::Planes& planes : hull.polytope->planes) {
      for (int lane = 0; lane < Polytope::Planes::count; ++lane) {
        const Double3 normal = times(planes.normal(lane), {1 / half.x, 1 / half.y, 1 / half.z});
        planes_.emplace_back(normal / length(normal), planes.offset[lane] / length(normal));
      }
    }
  }

  /// The distance from a point in the hull to its surface.
  [[nodiscard]] double at(const Double3& point) const {
    double depth = std::numeric_limits<double>::infinity();
    for (const auto& [normal, offset] : planes_)
      depth = std::min(depth, offset - dot(normal, point - center_));
    return depth;
  }

 private:
  Double3 center_;
  std::vector<std::pair<Double3, double>> planes_;
};

/// A triangle with an edge that no other shares, nor runs along to within `gap` as at a T-junction.
std::optional<std::size_t> find_open_edge(const Mesh& mesh, double gap) {
  struct Edge {
    std::uint32_t from, to;
    std::size_t triangle;
  };
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> uses;
  std::vector<Edge> lone;
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    for (int corner = 0; corner < 3; ++corner) {
      const auto [from, to] =
          std::minmax(mesh.triangles[i][corner], mesh.triangles[i][(corner + 1) % 3]);
      if (from != to && ++uses[{from, to}] == 1) lone.push_back({from, to, i});
    }
  }
  std::erase_if(lone, [&](const Edge& edge) { return uses[{edge.from, edge.to}] > 1; });
  for (const Edge& edge : lone) {
    const Double3 middle = (Double3(mesh.vertices[edge.from]) + mesh.vertices[edge.to]) * 0.5;
    const auto runs_along = [&](const Edge& other) {
      const Double3 nearest =
          nearest_on_segment(middle, mesh.vertices[other.from], mesh.vertices[other.to]);
      return &other != &edge && length_squared(nearest - middle) <= gap * gap;
    };
    if (std::ranges::none_of(lone, runs_along)) return edge.triangle;
  }
  return std::nullopt;
}

/// `rounding` is what float can lose of a coordinate of the mesh, which is welded.
Result<void> check_surface(const Mesh& mesh, const Solid& solid, double radius, double rounding) {
  const HullDepth depth(solid);
  const Polytope& polytope = *solid.polytope;
  const double dent = hull_dent * radius + rounding;
  // A face that is listed again covers nothing more, unless it is the other side of a flat hull.
  const bool is_flat = polytope.volume <= rounding * polytope.area;
  std::set<Triangle> seen;
  double covered = 0, deepest = 0;
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    Triangle sorted = mesh.triangles[i];
    std::ranges::sort(sorted);
    if (!seen.insert(sorted).second && !is_flat) continue;
    const Corners corners = corners_of(mesh, sorted);
    // Depth is concave, so no point of a triangle is over three times as deep as its centroid.
    deepest = std::max(deepest, depth.at(centroid(corners)));
    if (deepest > dent)
      return Error{.message = "is not convex: triangle " + std::to_string(i) + " lies inside it"};
    covered += length(normal_of(corners)) / 2;
  }
  if (const auto open = find_open_edge(mesh, dent)) {
    return Error{.message = "is not closed: triangle " + std::to_string(*open) +
                            " has an edge with nothing beyond it"};
  }
  // An open surface that is listed twice has no lone edge.
  if (covered >= polytope.area - hull_area_loss * radius * (deepest + rounding)) return {};
  return Error{.message = "is not closed: its triangles leave a hole"};
}

}  // namespace

Result<void> Solids::add(const Part& part) {
  if (!store_) store_ = std::make_shared<Store>();
  auto unpacked = std::visit([this](const auto& held) { return unpack(held); }, part);
  solids_ = store_->solids;
  if (unpacked) roundness_ = std::max(roundness_, solids_.back().roundness());
  return unpacked;
}

void Solids::put_on_bones() {
  frames_.assign(solids_.size(), {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1});
}

Result<void> Solids::unpack(const Box& box) {
  if (!store_->cube) store_->cube = std::make_unique<Polytope>(Polytope::cube());
  store_->solids.push_back({Solid::Kind::box, OrientedBox(box), store_->cube.get()});
  return {};
}

Result<void> Solids::unpack(const Sphere& sphere) {
  store_->solids.push_back({Solid::Kind::sphere, {sphere.center, {}, {}}, nullptr, sphere.radius});
  return {};
}

Result<void> Solids::unpack(const Capsule& capsule) {
  store_->solids.push_back(
      {Solid::Kind::capsule, frame_between(capsule.a, capsule.b, 0), nullptr, capsule.radius});
  return {};
}

Result<void> Solids::unpack(const Cylinder& cylinder) {
  const OrientedBox frame = frame_between(cylinder.a, cylinder.b, cylinder.radius);
  if (frame.half_size.x == 0) return Error{.message = "has no axis: its two ends are one point"};
  if (!store_->prism) store_->prism = std::make_unique<Polytope>(Polytope::prism());
  store_->solids.push_back({Solid::Kind::cylinder, frame, store_->prism.get()});
  return {};
}

Result<void> Solids::unpack(const Hull& hull) {
  const Mesh mesh = welded(hull.mesh);
  if (mesh.vertices.size() > max_hull_vertices) {
    return Error{ErrorCode::too_large, "has " + std::to_string(mesh.vertices.size()) +
                                           " vertices, and the limit is " +
                                           std::to_string(max_hull_vertices)};
  }
  const OrientedBox cube = cube_around(mesh.vertices);
  std::vector<Double3> points;
  double radius = 0, rounding = 0;
  for (const Vec3& vertex : mesh.vertices) {
    const Double3 offset = vertex - cube.center, half = cube.half_size;
    points.emplace_back(offset.x / half.x, offset.y / half.y, offset.z / half.z);
    radius = std::max(radius, length(offset));
    rounding = std::max(rounding, touch_tolerance * largest(abs(Double3(vertex))));
  }
  const double flatness = std::min(facet_roundings * rounding, max_facet_flatness * radius);
  store_->hulls.push_back(
      std::make_unique<Polytope>(Polytope::around(points, cube.half_size, flatness)));
  store_->solids.push_back({Solid::Kind::hull, cube, store_->hulls.back().get()});
  return radius > 0 ? check_surface(mesh, store_->solids.back(), radius, rounding) : Result<void>();
}

}  // namespace nestbox::detail
