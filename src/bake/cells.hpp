// Convex cells of space, each with the part of a mesh that lies in it, and cuts through them.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "bake/pieces.hpp"
#include "bake/unit_mesh.hpp"

namespace nestbox::detail::baking {

/// A whole triangle, or what cuts have left of one.
struct CellPatch {
  static constexpr float unknown = std::numeric_limits<float>::max();

  std::uint32_t first;      // The triangle, or the first corner in the Cutter's list.
  std::uint32_t count = 0;  // Of the corners in that list.
  float excess = unknown;   // Beyond some part. It is the caller's own, and a cut resets it.
};

/// All of the mesh in the cell, surface and solid, is within the convex hull of its *content*: the
/// corners of `patches`, and `solid`. That is so because a vertex of that hull can only be on the
/// surface, or at a corner of the cell.
struct Cell {
  Polyhedron space;  // Empty if the mesh has no inside.
  std::vector<CellPatch> patches;
  std::vector<Double3> solid;  // Out of date after a cut, until Cutter::find_solid.

  bool empty() const { return patches.empty() && solid.empty(); }
};

class Cutter {
 public:
  explicit Cutter(const UnitMesh& mesh) : mesh_(mesh) {}

  Cell whole(std::span<const std::uint32_t> triangles) const;

  /// Leaves in the cell what is within `side`, and returns the rest. So as not to part a flat face
  /// from its solid over rounding, the plane moves out past patches that are within `tolerance`.
  Cell cut_off(Cell&, HalfSpace side, double tolerance);

  /// Finds the cell's corners that are in the solid, and where its edges leave by an opening.
  void find_solid(Cell&) const;

  template <class Visitor>
  void for_each_corner(const CellPatch& patch, Visitor&& visit) const {
    if (patch.count == 0) {
      for (const Double3& corner : mesh_.corners(patch.first)) visit(corner);
    }
    for (std::uint32_t k = 0; k < patch.count; ++k) visit(corners_[patch.first + k]);
  }

  /// Stops at the first point of the content that fails.
  template <class Test>
  bool all_of(const Cell& cell, Test&& test) const {
    bool passed = std::ranges::all_of(cell.solid, test);
    for (auto patch = cell.patches.begin(); passed && patch != cell.patches.end(); ++patch) {
      for_each_corner(*patch, [&](const Double3& corner) { passed = passed && test(corner); });
    }
    return passed;
  }

  Polygon polygon_of(const CellPatch&) const;
  std::vector<Double3> content_of(const Cell&) const;
  /// The least and the greatest excess of the corners.
  std::pair<double, double> range_of(const CellPatch&, const HalfSpace&) const;

 private:
  CellPatch patch_of(const Polygon&);
  bool reaches_into_solid(const Polyhedron&) const;

  const UnitMesh& mesh_;
  std::vector<Double3> corners_;
};

}  // namespace nestbox::detail::baking
