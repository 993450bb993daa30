// Splits a mesh into regions that are each wound consistently, with duplicate faces counted once.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "math/nearest.hpp"
#include "model/adjacency.hpp"

namespace nestbox::detail {

/// Integrals over some triangles, about a fixed origin.
struct SurfaceMoments {
  double area = 0;
  Double3 normal;     // The sum of the normals, each as long as its triangle is large.
  Double3 position;   // The sum of the centroids, each times its area.
  double height = 0;  // The sum of dot(normal, centroid).

  /// `sign` is -1 to add triangles that are turned over.
  void add(const SurfaceMoments& other, double sign) {
    area += other.area, position += other.position;
    normal += other.normal * sign, height += other.height * sign;
  }
  /// Whether the volume is negative, once any hole is closed toward the centroid.
  [[nodiscard]] bool faces_inward() const { return height * area < dot(normal, position); }
  // The summed normal is all of the area for a plane, half for a hemisphere, and 0 if it is closed.
  static constexpr double flat_share = 0.99, sheet_share = 0.6;
  [[nodiscard]] bool is_flat() const { return length(normal) >= flat_share * area; }
  /// Whether it faces one way so much that it cannot clearly hold anything.
  [[nodiscard]] bool is_sheet() const { return length(normal) >= sheet_share * area; }
};

SurfaceMoments moments_of(const Corners&, const Double3& origin);

/// Triangles that are joined by edges which just two of them share, and run in opposite ways.
struct Region {
  std::uint32_t first_part = 0, end_part = 0, first_seam = 0, end_seam = 0;
  SurfaceMoments moments;  // As given.
  bool has_border = false, has_duplicates = false;
  // What the orientation decides.
  std::int8_t sign = 1;    // -1 if it is turned over.
  std::uint8_t count = 1;  // How often it counts toward the winding number.

  [[nodiscard]] int weight() const { return sign * count; }
};

class Regions {
 public:
  /// A triangle that is left out, since `original` has the same vertices.
  struct Duplicate {
    std::uint32_t part, original;
    bool is_reversed;
  };
  static constexpr HalfEdge none = ~0U, many = ~1U;

  /// Both must outlive this.
  Regions(const Mesh&, const Adjacency&);

  /// False for a duplicate, a collapsed triangle, and faces that cancel back to back.
  [[nodiscard]] bool is_counted(std::uint32_t part) const { return region_of_[part] != left_out; }
  [[nodiscard]] std::uint32_t region_of(HalfEdge half) const { return region_of_[part_of(half)]; }
  /// The other counted half-edge on an edge, or `none`, or `many`.
  [[nodiscard]] HalfEdge partner(HalfEdge) const;

  [[nodiscard]] std::span<const std::uint32_t> parts(const Region& region) const {
    return {parts_.data() + region.first_part, parts_.data() + region.end_part};
  }
  /// The half-edges at which a region ends.
  [[nodiscard]] std::span<const HalfEdge> seams(const Region& region) const {
    return {seams_.data() + region.first_seam, seams_.data() + region.end_seam};
  }

  const Mesh& mesh;
  const Adjacency& adjacency;
  std::vector<Region> all;
  std::vector<Duplicate> duplicates;

 private:
  static constexpr std::uint32_t left_out = ~0U, unseen = ~1U;

  void leave_out_duplicates(std::uint32_t part);
  void grow_region(std::uint32_t seed);

  std::vector<std::uint32_t> region_of_, parts_;
  std::vector<HalfEdge> seams_;
};

}  // namespace nestbox::detail
