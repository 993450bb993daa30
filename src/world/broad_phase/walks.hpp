// Overlap and nearest-neighbor queries on the octree.
#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "world/broad_phase/octree.hpp"

namespace nestbox::detail {

/// A function for Octree::for_each_cell that calls visit(item) for what may overlap a box.
template <class Visit>
auto overlap_finder(const Octree& tree, const GridBox& box, Visit visit) {
  return [&, visit](std::uint32_t node, const Cell& cell, const GridBox& clipped) {
    if (!tree.has_proxies(node)) return true;
    const ProxyProbe probe(box.low, clipped, cell.level);
    for (const PackedProxy proxy : tree.proxies(node))
      if (probe.meets(proxy)) visit(proxy.item());
    return true;
  };
}

/// Calls visit(item) once for each item in `layers` whose bounds overlap the region. This and the
/// other walks may also report items of other layers that share their cells.
template <class Visit>
void for_each_overlap(const Octree& tree, const WorldAabb& region, std::uint32_t layers,
                      Visit visit) {
  const GridBox box = on_grid(region), clipped = box.shared_with(tree.root_cell().box());
  if (clipped.empty()) return;
  const auto find_in = overlap_finder(tree, box, [&](std::uint32_t item) {
    if (region.overlaps(tree.bounds(item))) visit(item);
  });
  tree.for_each_cell(clipped, [&](std::uint32_t node, const Cell& cell, const GridBox& within) {
    return tree.has_any(node, layers) && find_in(node, cell, within);
  });
}

/// Calls visit(item) for each item in `layers` within `reach` of the region, the nearer cells
/// first. The visitor returns the reach to go on with.
template <class Visit>
class NearWalk {
 public:
  NearWalk(const Octree& tree, const WorldAabb& region, double reach, std::uint32_t layers,
           Visit visit)
      : tree_(tree), region_(region), reach_(reach), layers_(layers), visit_(visit) {}

  void run() {
    search(Octree::root, tree_.root_cell());
    for (const std::uint32_t item : tree_.outliers())
      if (region_.distance(tree_.bounds(item)) <= reach_) reach_ = visit_(item);
  }

 private:
  void search(std::uint32_t node, const Cell& cell) {
    if (!tree_.has_any(node, layers_)) return;
    for (const PackedProxy proxy : tree_.proxies(node)) {
      const WorldAabb& bounds = tree_.bounds(proxy.item());
      if (region_.distance(bounds) <= reach_ && cell.holds(on_grid(bounds.nearest(region_.low))) &&
          !tree_.is_outlier(proxy.item()))
        reach_ = visit_(proxy.item());
    }
    if (tree_.is_leaf(node)) return;

    std::array<std::pair<double, unsigned>, 8> children;
    for (unsigned octant = 0; octant < 8; ++octant)
      children[octant] = {region_.distance(cell.child(octant).aabb().grown(tree_.rounding())),
                          octant};
    std::ranges::sort(children);
    for (const auto& [distance, octant] : children)
      if (distance <= reach_) search(tree_.child(node, octant), cell.child(octant));
  }

  const Octree& tree_;
  WorldAabb region_;
  double reach_;
  std::uint32_t layers_;
  Visit visit_;
};

}  // namespace nestbox::detail
