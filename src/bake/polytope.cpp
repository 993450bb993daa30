#include "bake/polytope.hpp"

#include <algorithm>
#include <numeric>
#include <queue>
#include <tuple>

namespace nestbox::detail::baking {
namespace {

// Rounding moves a determinant of differences up to 2^35 by less than this.
constexpr double determinant_error = 0x1p60;

/// Exact for a result below 2^63, since integers that overflow are right modulo 2^64.
double small_determinant(const Double3& a, const Double3& b, const Double3& c) {
  const auto bits = [](double value) {
    return static_cast<std::uint64_t>(static_cast<std::int64_t>(value));
  };
  const std::uint64_t sum = bits(a.x) * (bits(b.y) * bits(c.z) - bits(b.z) * bits(c.y)) +
                            bits(a.y) * (bits(b.z) * bits(c.x) - bits(b.x) * bits(c.z)) +
                            bits(a.z) * (bits(b.x) * bits(c.y) - bits(b.y) * bits(c.x));
  return static_cast<double>(static_cast<std::int64_t>(sum));
}

double grid_scale(const FitBox& bound, int bits) {
  const double extent = largest(bound.size());
  return extent > 0 ? std::ldexp(1.0, bits - 1 - std::ilogb(extent)) : 1;
}

}  // namespace

// An origin on the grid keeps floats that lie in a plane exactly in one.
Grid::Grid(const FitBox& bound, int bits) : scale_(grid_scale(bound, bits)) {
  for (int axis = 0; axis < 3; ++axis) {
    origin_[axis] = std::round(bound.center()[axis] * scale_) / scale_;
  }
}

std::optional<Polytope> Polytope::tetrahedron(FunctionRef<Vertex(const Double3&)> support) {
  Vertex a, b;
  for (int axis = 0; axis < 3; ++axis) {
    const Vertex low = support(-unit_vector(axis)), high = support(unit_vector(axis));
    if (length_squared(high.at - low.at) <= length_squared(b.at - a.at)) continue;
    a = low;
    b = high;
  }
  const auto best_along = [&](std::initializer_list<Double3> directions, const auto& measure) {
    Vertex best = a;
    for (const Double3& direction : directions) {
      const Vertex vertex = support(direction);
      if (measure(vertex.at - a.at) > measure(best.at - a.at)) best = vertex;
    }
    return best;
  };
  const Double3 along = unit_or(b.at - a.at, {1, 0, 0});
  const Double3 side = perpendicular(along), up = cross(along, side);
  const Vertex c = best_along({side, -side, up, -up},
                              [&](const Double3& v) { return length_squared(cross(v, along)); });
  const Double3 normal = unit_or(normal_of({a.at, b.at, c.at}), up);
  const Vertex d =
      best_along({normal, -normal}, [&](const Double3& v) { return std::abs(dot(v, normal)); });

  Polytope hull;
  hull.vertices_ = {a, b, c, d};
  hull.add_face({0, 1, 2}, {});
  const double height = hull.height(0, d.at);
  if (height == 0) return std::nullopt;
  if (height > 0) std::swap(hull.vertices_[0], hull.vertices_[1]);
  hull.faces_.clear();
  hull.face_count_ = 0;
  hull.add_face({0, 1, 2}, {1, 2, 3});
  hull.add_face({1, 0, 3}, {0, 3, 2});
  hull.add_face({2, 1, 3}, {0, 1, 3});
  hull.add_face({0, 2, 3}, {0, 2, 1});
  return hull;
}

std::vector<Double3> Polytope::points() const {
  std::vector<Double3> points;
  points.reserve(vertex_count());
  for (const Vertex& vertex : vertices_) {
    if (faces_[vertex.face].alive) points.push_back(vertex.at);
  }
  return points;
}

Corners Polytope::corners(Index face) const {
  const auto [a, b, c] = faces_[face].corners;
  return {vertices_[a].at, vertices_[b].at, vertices_[c].at};
}

double Polytope::area() const {
  double sum = 0;
  for (const Face& face : faces_) sum += face.alive ? length(face.normal) : 0;
  return sum / 2;
}

double Polytope::volume() const {
  double sum = 0;
  for (const Face& face : faces_) {
    if (face.alive) sum += dot(face.normal, vertices_[face.corners[0]].at - vertices_[0].at);
  }
  return sum / 6;
}

double Polytope::height(Index face, const Double3& point) const {
  const Double3 offset = point - vertices_[faces_[face].corners[0]].at;
  const double estimate = dot(faces_[face].normal, offset);
  if (std::abs(estimate) > determinant_error) return estimate;
  const auto [a, b, c] = corners(face);
  return small_determinant(b - a, c - a, offset);
}

// Faces in whose plane the point lies are replaced too, which removes the vertices between them.
const Polytope::Cap& Polytope::cap_of(const Double3& point, Index seen) {
  last_cap_of_face_.resize(faces_.size());
  last_cap_of_face_[seen] = ++caps_;
  cap_.faces.assign(1, seen);
  cap_.horizon.clear();
  for (std::size_t next = 0; next < cap_.faces.size(); ++next) {
    const Face& face = faces_[cap_.faces[next]];
    for (int k = 0; k < 3; ++k) {
      const Index beyond = face.neighbors[k];
      if (last_cap_of_face_[beyond] == caps_) continue;
      if (height(beyond, point) < 0) {
        cap_.horizon.push_back({face.corners[k], face.corners[(k + 1) % 3], beyond});
      } else {
        last_cap_of_face_[beyond] = caps_;
        cap_.faces.push_back(beyond);
      }
    }
  }
  return cap_;
}

const Polytope::Cap& Polytope::add(const Vertex& vertex, Index seen) {
  cap_of(vertex.at, seen);
  for (const Index face : cap_.faces) faces_[face].alive = false;
  face_count_ -= cap_.faces.size();
  const auto apex = static_cast<Index>(vertices_.size()), first = static_cast<Index>(faces_.size());
  vertices_.push_back(vertex);
  for (const auto& [from, to, beyond] : cap_.horizon) {
    for (int k = 0; k < 3; ++k) {
      if (faces_[beyond].corners[k] == to) faces_[beyond].neighbors[k] = faces_.size();
    }
    add_face({from, to, apex}, {beyond, 0, 0});
  }
  // With each vertex of the horizon pointing at the face that starts there, the fan can be closed.
  for (Index face = first; face < faces_.size(); ++face) {
    vertices_[faces_[face].corners[0]].face = face;
  }
  for (Index face = first; face < faces_.size(); ++face) {
    const Index next = vertices_[faces_[face].corners[1]].face;
    faces_[face].neighbors[1] = next;
    faces_[next].neighbors[2] = face;
  }
  return cap_;
}

void Polytope::add_face(const std::array<Index, 3>& corners,
                        const std::array<Index, 3>& neighbors) {
  for (const Index corner : corners) vertices_[corner].face = faces_.size();
  const auto [a, b, c] = corners;
  faces_.push_back(
      {corners, neighbors, normal_of({vertices_[a].at, vertices_[b].at, vertices_[c].at})});
  ++face_count_;
}

std::vector<Facet> Polytope::facets(const Grid& grid) const {
  std::vector<Facet> facets;
  facets.reserve(face_count_);
  for (Index face = 0; face < faces_.size(); ++face) {
    if (!faces_[face].alive || faces_[face].normal == Double3{}) continue;
    Corners triangle = corners(face);
    for (Double3& corner : triangle) corner = grid.from_grid(corner);
    const Double3 normal = faces_[face].normal / length(faces_[face].normal);
    facets.push_back(
        {{normal, dot(normal, triangle[0])}, triangle, length(normal_of(triangle)) / 2});
  }
  return facets;
}

std::optional<Quickhull> quickhull(std::span<const Double3> points, const Grid& grid,
                                   std::size_t max_vertices) {
  using Index = Polytope::Index;
  std::vector<Double3> snapped(points.size());
  std::ranges::transform(points, snapped.begin(),
                         [&](const Double3& p) { return grid.to_grid(p); });
  std::optional<Polytope> hull = Polytope::tetrahedron([&](const Double3& direction) {
    const auto farthest =
        std::ranges::max_element(snapped, {}, [&](const Double3& p) { return dot(p, direction); });
    return Polytope::Vertex{*farthest, static_cast<Index>(farthest - snapped.begin())};
  });
  if (!hull) return std::nullopt;

  std::vector<std::vector<Index>> outside;
  std::priority_queue<std::tuple<double, Index, Index>> highest;  // With its face and point.
  std::vector<Index> loose(points.size());
  std::iota(loose.begin(), loose.end(), 0);
  const auto hand_out_to_new_faces = [&] {
    for (auto face = static_cast<Index>(outside.size()); face < hull->faces().size(); ++face) {
      std::vector<Index>& own = outside.emplace_back();
      std::tuple<double, Index, Index> best{};
      std::erase_if(loose, [&](Index point) {
        const double height = hull->height(face, snapped[point]);
        if (height <= 0) return false;
        own.push_back(point);
        best = std::max(best, {height, face, point});
        return true;
      });
      if (!own.empty()) highest.push(best);
    }
    loose.clear();
  };

  hand_out_to_new_faces();
  while (!highest.empty() && hull->vertex_count() < max_vertices) {
    const auto [height, face, point] = highest.top();
    highest.pop();
    if (!hull->faces()[face].alive) continue;
    for (const Index replaced : hull->add({snapped[point], point}, face).faces) {
      loose.insert(loose.end(), outside[replaced].begin(), outside[replaced].end());
      outside[replaced] = std::vector<Index>();
    }
    hand_out_to_new_faces();
  }
  for (const std::vector<Index>& own : outside) loose.insert(loose.end(), own.begin(), own.end());
  return Quickhull{std::move(*hull), std::move(loose)};
}

std::vector<Double3> sources_of(const Polytope& hull, std::span<const Double3> points) {
  std::vector<Double3> sources;
  for (Polytope::Index vertex = 0; vertex < hull.vertices().size(); ++vertex) {
    if (hull.has_vertex(vertex)) sources.push_back(points[hull.vertices()[vertex].source]);
  }
  return sources;
}

}  // namespace nestbox::detail::baking
