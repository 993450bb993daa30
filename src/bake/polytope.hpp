// An incremental convex hull, with exact orientation tests on points of an integer grid.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "bake/fit.hpp"

namespace nestbox::detail::baking {

inline constexpr int finest_grid_bits = 34;

/// Maps space to integers, held in doubles. Polytope takes those that differ by up to 2^35.
class Grid {
 public:
  /// The longest side of `bound`, which is on the model's own axes, spans up to 2^`bits` steps.
  Grid(const FitBox& bound, int bits);

  /// To the nearest integers. Adding so large a number leaves no bits for a fraction.
  static Double3 snapped(const Double3& v) { return (v + all_axes(0x1.8p52)) - all_axes(0x1.8p52); }
  Double3 to_grid(const Double3& point) const { return snapped((point - origin_) * scale_); }
  Double3 from_grid(const Double3& point) const { return point / scale_ + origin_; }
  double step() const { return 1 / scale_; }

 private:
  double scale_;
  Double3 origin_;
};

/// It always has volume, and no vertex within a flat face or a straight edge.
class Polytope {
 public:
  using Index = std::uint32_t;

  struct Vertex {
    Double3 at;
    Index source = 0;  // The caller's own number.
    Index face = 0;    // One of those around it.
  };

  struct Face {
    std::array<Index, 3> corners;    // Counterclockwise from outside.
    std::array<Index, 3> neighbors;  // Across the edge from each corner to the next.
    Double3 normal;                  // Twice the area long.
    bool alive = true;
  };

  /// The faces that a new vertex replaces.
  struct Cap {
    struct Edge {
      Index from, to, beyond;
    };
    std::vector<Index> faces;
    std::vector<Edge> horizon;

    /// By Euler's formula.
    std::size_t inner_vertices() const { return (faces.size() + 2 - horizon.size()) / 2; }
  };

  /// A large tetrahedron among the points whose farthest along any direction `support` gives.
  /// Nothing if they lie in a plane.
  static std::optional<Polytope> tetrahedron(FunctionRef<Vertex(const Double3&)> support);

  // Both lists keep what is no longer part of the hull, so that indices stay valid.
  std::span<const Vertex> vertices() const { return vertices_; }
  std::span<const Face> faces() const { return faces_; }
  bool has_vertex(Index vertex) const { return faces_[vertices_[vertex].face].alive; }
  std::size_t vertex_count() const { return face_count_ / 2 + 2; }
  std::vector<Double3> points() const;
  Corners corners(Index face) const;
  double area() const;
  double volume() const;

  /// Six times the volume between the face and the point. Its sign is exact, and positive outside.
  double height(Index face, const Double3& point) const;

  template <class Visitor>
  void for_each_face_at(Index vertex, Visitor&& visit) const {
    Index face = vertices_[vertex].face;
    do {
      visit(face);
      const auto& [a, b, c] = faces_[face].corners;
      face = faces_[face].neighbors[a == vertex ? 0 : b == vertex ? 1 : 2];
    } while (face != vertices_[vertex].face);
  }

  /// For a point outside the face `seen`. It is valid until the next call of this or `add`.
  const Cap& cap_of(const Double3& point, Index seen);
  /// Adds a vertex that is outside the face `seen`. Its faces come last. Gives what they replace.
  const Cap& add(const Vertex&, Index seen);

  /// The faces as they are in space, each with a plane through its corners.
  std::vector<Facet> facets(const Grid&) const;

 private:
  void add_face(const std::array<Index, 3>& corners, const std::array<Index, 3>& neighbors);

  std::vector<Vertex> vertices_;
  std::vector<Face> faces_;
  std::size_t face_count_ = 0;
  std::vector<std::uint32_t> last_cap_of_face_;
  std::uint32_t caps_ = 0;
  Cap cap_;
};

struct Quickhull {
  Polytope polytope;                     // A vertex's source is its place among the points.
  std::vector<Polytope::Index> outside;  // The points that it may not hold, for want of vertices.
};

/// Quickhull (Barber and others, 1996), which here takes first the point that adds most volume.
/// Nothing if the points lie in a plane.
std::optional<Quickhull> quickhull(std::span<const Double3> points, const Grid&,
                                   std::size_t max_vertices);

/// Those of the points that quickhull made the hull's vertices.
std::vector<Double3> sources_of(const Polytope&, std::span<const Double3> points);

}  // namespace nestbox::detail::baking
