// Front-to-back traversal of the octree along a ray or a sweep.
//
// Where the path is short beside the cells it is treated as a box, which takes no arithmetic. Where
// it is long, the cells that it crosses are taken in order. Of the cells that list an item, only
// one reports it: that in which the path first meets the item's bounds.
#pragma once

#include <array>

#include "math/tolerances.hpp"
#include "world/broad_phase/octree.hpp"
#include "world/broad_phase/path.hpp"
#include "world/broad_phase/prefetch.hpp"

namespace nestbox::detail {

/// Calls visit(item) for each item in `layers` whose bounds the path meets. The visitor returns the
/// time at which the path now ends; a negative one stops the walk.
template <class Visit>
class PathWalk {
 public:
  PathWalk(const Octree& tree, const Path& path, std::uint32_t layers, Visit visit)
      : tree_(tree),
        path_(path),
        rounding_(tree.rounding() + double_error * largest(abs(path.origin) + path.half_size)),
        layers_(layers),
        visit_(visit) {
    path_.half_size += {rounding_, rounding_, rounding_};
  }

  /// Returns the number of nodes visited.
  std::size_t run() {
    const GridBox box = clipped_to(tree_.root_cell(), {0, path_.end});
    if (!box.empty()) {
      tree_.for_each_cell(box,
                          [this](std::uint32_t node, const Cell& cell, const GridBox& clipped) {
                            return enter(node, cell, clipped);
                          });
    }
    for (const std::uint32_t item : tree_.outliers())
      if (path_.meets(tree_.bounds(item))) shorten(visit_(item));
    return nodes_visited_;
  }

 private:
  // Cells get more padding than items do, so that the cell that reports an item is always visited.
  [[nodiscard]] GridBox clipped_to(const Cell& cell, const TimeSpan& times) const {
    return on_grid(path_.during(times).grown(rounding_)).shared_with(cell.box());
  }

  void shorten(double end) { path_.end = std::min(path_.end, end); }

  // Returns true if the path is short enough to be treated as a box in the children too.
  bool enter(std::uint32_t node, const Cell& cell, const GridBox& clipped) {
    ++nodes_visited_;
    // A box reaches few cells of a level, so it need not read their layers on its way down.
    if (tree_.has_proxies(node) && tree_.has_any(node, layers_)) scan(node, cell, clipped);
    if (tree_.is_leaf(node)) return false;
    if (clipped.width() < cell.side() / 2) return true;
    if (tree_.has_any(node, layers_))
      cross_children(node, cell, path_.times_in(cell.aabb().grown(rounding_)));
    return false;
  }

  void scan(std::uint32_t node, const Cell& cell, const GridBox& clipped) {
    const ProxyProbe probe(clipped.low, clipped, cell.level);
    const ProxyList proxies = tree_.proxies(node);
    for (std::size_t first = 0; first < proxies.size(); first += ProxyList::block_size) {
      // Filtering without branches lets the items' bounds be fetched side by side.
      const ProxyList::Block block = proxies.block_from(first);
      LaneSet near_path, on_path;
      for (std::size_t i = 0; i < block.size(); ++i)
        near_path.bits |= unsigned{probe.meets(block[i])} << i;
      for (const int i : near_path& proxies.used_from(first))
        on_path.bits |= unsigned{path_.meets(tree_.bounds(block[i].item()))} << i;
      for (const int i : on_path) report(block[i].item(), cell);
    }
  }

  void report(std::uint32_t item, const Cell& cell) {
    const WorldAabb& bounds = tree_.bounds(item);
    const TimeSpan times = path_.times_in(bounds);
    if (!times.empty() && cell.holds(on_grid(bounds.nearest(path_.at(times.first)))) &&
        !tree_.is_outlier(item))
      shorten(visit_(item));
  }

  void cross_children(std::uint32_t node, const Cell& cell, const TimeSpan& times) {
    // Along each axis, the path is first in one half of the cell and then in the other.
    const Double3 to_middle = off_grid(cell.child(7).point) - path_.origin;
    std::array<std::array<TimeSpan, 2>, 3> halves;
    unsigned first_octant = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const double inverse_direction = path_.inverse_direction[axis],
                   crossing = to_middle[axis] * inverse_direction;
      const double lead = (path_.half_size[axis] + rounding_) * std::abs(inverse_direction);
      halves[axis] = {{{times.first, std::min(times.last, crossing + lead)},
                       {std::max(times.first, crossing - lead), times.last}}};
      first_octant |= (inverse_direction < 0 ? 1U : 0U) << axis;
    }

    std::array<TimeSpan, 8> within;
    LaneSet crossed;
    for (unsigned order = 0; order < 8; ++order) {
      const TimeSpan &x = halves[0][order & 1], &y = halves[1][order >> 1 & 1],
                     &z = halves[2][order >> 2];
      within[order] = {largest({x.first, y.first, z.first}), smallest({x.last, y.last, z.last})};
      crossed.bits |= unsigned{!within[order].empty()} << order;
    }
    for (const int order : crossed)
      prefetch_proxies(tree_.proxies(tree_.child(node, order ^ first_octant)));
    for (const int order : crossed) {
      const unsigned octant = order ^ first_octant;
      if (within[order].first <= path_.end)
        cross(tree_.child(node, octant), cell.child(octant), within[order]);
    }
  }

  void cross(std::uint32_t node, const Cell& cell, const TimeSpan& times) {
    ++nodes_visited_;
    if (!tree_.has_any(node, layers_)) return;
    if (tree_.has_proxies(node)) {
      if (const GridBox clipped = clipped_to(cell, times); !clipped.empty())
        scan(node, cell, clipped);
    }
    if (!tree_.is_leaf(node)) cross_children(node, cell, times);
  }

  const Octree& tree_;
  Path path_;
  double rounding_;
  std::uint32_t layers_;
  Visit visit_;
  std::size_t nodes_visited_ = 0;
};

}  // namespace nestbox::detail
