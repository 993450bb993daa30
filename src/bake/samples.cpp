#include "bake/samples.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "math/nearest.hpp"

namespace nestbox::detail::baking {
namespace {

// The shares of the points. Parts mostly rest on vertices and sharp edges.
constexpr double vertex_share = 0.15, edge_share = 0.3, face_share = 0.4, solid_share = 0.15;

constexpr std::size_t most_tries_per_solid_point = 12;

/// A triangle's edge from its corner `from` to the next.
struct Side {
  std::uint32_t low_vertex, high_vertex, triangle;
  int from;

  bool shares_edge_with(const Side& other) const {
    return low_vertex == other.low_vertex && high_vertex == other.high_vertex;
  }
  friend auto operator<=>(const Side&, const Side&) = default;
};

class SurfaceSampler {
 public:
  SurfaceSampler(const Mesh& mesh, Samples& samples, Random& random)
      : mesh_(mesh), samples_(samples), random_(random) {}

  void add_vertices(double count) {
    const double chance = count / static_cast<double>(mesh_.vertices.size());
    std::vector<bool> seen(mesh_.vertices.size());
    for (std::size_t triangle = 0; triangle < mesh_.triangles.size(); ++triangle) {
      for (int corner = 0; corner < 3; ++corner) {
        const std::uint32_t vertex = mesh_.triangles[triangle][corner];
        if (!seen[vertex] && random_.chance(chance)) add(mesh_.vertices[vertex], triangle, corner);
        seen[vertex] = true;
      }
    }
  }

  void add_edges(double count) {
    const std::vector<Side> sides = sorted_sides();
    std::vector<double> weights(sides.size());
    for (std::size_t first = 0, last = 0; first < sides.size(); first = last) {
      while (last < sides.size() && sides[last].shares_edge_with(sides[first])) ++last;
      const Side& side = sides[first];
      const Double3 edge = mesh_.vertices[side.high_vertex] - mesh_.vertices[side.low_vertex];
      weights[first] = length(edge) * sharpness(std::span(sides).subspan(first, last - first));
    }
    spread(weights, count, [&](std::size_t index, double share) {
      const Side& side = sides[index];
      const Double3 from = mesh_.vertices[side.low_vertex], to = mesh_.vertices[side.high_vertex];
      add(from + (to - from) * share, side.triangle, side.from);
    });
  }

  void add_faces(double count) {
    std::vector<double> weights(mesh_.triangles.size());
    for (std::size_t triangle = 0; triangle < weights.size(); ++triangle) {
      weights[triangle] = length(normal_of(corners(triangle)));
    }
    // Steps of the golden ratio across the triangle leave smaller gaps than random ones.
    double across = 0;
    spread(weights, count, [&](std::size_t triangle, double share) {
      across = std::fmod(across + std::numbers::phi, 1.0);
      const auto [a, b, c] = corners(triangle);
      add(a + ((b - a) + (c - b) * across) * std::sqrt(share), triangle, random_.below(3));
    });
  }

 private:
  Corners corners(std::size_t triangle) const {
    const auto [a, b, c] = mesh_.triangles[triangle];
    return {mesh_.vertices[a], mesh_.vertices[b], mesh_.vertices[c]};
  }

  Double3 unit_normal(std::size_t triangle) const {
    return unit_or(normal_of(corners(triangle)), {0, 0, 1});
  }

  void add(const Double3& point, std::size_t triangle, int from) {
    const Corners ends = corners(triangle);
    samples_.add(point, axes_from(unit_normal(triangle), ends[(from + 1) % 3] - ends[from]));
  }

  std::vector<Side> sorted_sides() const {
    std::vector<Side> sides;
    sides.reserve(3 * mesh_.triangles.size());
    for (std::uint32_t triangle = 0; triangle < mesh_.triangles.size(); ++triangle) {
      const Triangle& vertices = mesh_.triangles[triangle];
      for (int from = 0; from < 3; ++from) {
        const auto [low, high] = std::minmax(vertices[from], vertices[(from + 1) % 3]);
        sides.push_back({low, high, triangle, from});
      }
    }
    std::sort(sides.begin(), sides.end());
    return sides;
  }

  /// From 0 for an edge within a flat face, to 1 for a right angle, a fold or a border.
  double sharpness(std::span<const Side> sides) const {
    if (sides.size() != 2) return 1;
    const Double3 a = unit_normal(sides[0].triangle), b = unit_normal(sides[1].triangle);
    return dot(a, b) < 0 ? 1 : length(cross(a, b));
  }

  /// Lays the weights end to end and visits `count` evenly spaced places, each as an index and a
  /// share of the way through that weight.
  template <class Visitor>
  static void spread(const std::vector<double>& weights, double count, Visitor visit) {
    const double step = std::accumulate(weights.begin(), weights.end(), 0.0) / count;
    double next = step / 2;
    for (std::size_t index = 0; index < weights.size(); ++index) {
      while (next < weights[index]) {
        visit(index, next / weights[index]);
        next += step;
      }
      next -= weights[index];
    }
  }

  const Mesh& mesh_;
  Samples& samples_;
  Random& random_;
};

}  // namespace

Samples sample_mesh(const UnitMesh& mesh, const FitBox& bound, double count, Random& random) {
  const Mesh welded = mesh.welded();
  Samples samples{.mirror_axis = mesh.rounding().axis};
  SurfaceSampler surface(welded, samples, random);
  surface.add_vertices(vertex_share * count);
  surface.add_edges(edge_share * count);
  samples.on_faces[0] = samples.points.size();
  surface.add_faces(face_share * count);
  samples.on_faces[1] = samples.points.size();

  const auto wanted = mesh.has_inside() ? static_cast<std::size_t>(solid_share * count) : 0;
  std::size_t found = 0;
  for (std::size_t tries = 0; tries < most_tries_per_solid_point * wanted && found < wanted;
       ++tries) {
    const Double3 point = bound.at(random.shares());
    if (!mesh.is_solid_at(point)) continue;
    samples.add(point);
    ++found;
  }
  return samples;
}

}  // namespace nestbox::detail::baking
