// Cuts the skin into small patches. Each goes to one part, which then holds it in every pose.
#pragma once

#include <tuple>

#include "bake/scene/rig.hpp"

namespace nestbox::detail::baking {

/// A point of a triangle, by its barycentric weights. Triangles stay flat however the skin moves,
/// so a polygon of such points is in any convex part that holds its corners.
struct SkinPoint {
  Triangle vertices;
  float second = 0, third = 0;

  Double3 in(const Pose& pose) const {
    const Double3 first = pose.vertices[vertices[0]];
    if (second == 0 && third == 0) return first;
    return first + (Double3(pose.vertices[vertices[1]]) - first) * second +
           (Double3(pose.vertices[vertices[2]]) - first) * third;
  }

  static SkinPoint at_vertex(std::uint32_t vertex) { return {{vertex, vertex, vertex}}; }
  friend bool operator==(const SkinPoint&, const SkinPoint&) = default;
  friend bool operator<(const SkinPoint& a, const SkinPoint& b) {
    return std::tie(a.vertices, a.second, a.third) < std::tie(b.vertices, b.second, b.third);
  }
};

void remove_repeats(std::vector<SkinPoint>&);

struct Patch {
  /// The corners of its polygons.
  std::vector<SkinPoint> points;
  /// The bone whose skin it is, and the one that should carry it. They differ for a *remnant*: the
  /// copy that takes a patch's place while its bone is collapsed.
  std::uint32_t bone = 0, home = 0;
  bool is_remnant = false;
  /// As a share of the whole skin. A remnant has none.
  double area = 0;

  bool is_in(const Pose& pose) const {
    return is_remnant == (pose.frames[bone].is_collapsed && !pose.is_all_collapsed);
  }
};

/// Very roughly `count` patches, which together are all of every triangle.
Result<std::vector<Patch>> cut_into_patches(const Rig&, double count);

}  // namespace nestbox::detail::baking
