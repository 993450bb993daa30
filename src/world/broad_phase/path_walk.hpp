// Front-to-back traversal of the octree along a ray or a sweep.
#pragma once

#include <span>

#include "math/function_ref.hpp"
#include "world/broad_phase/octree.hpp"
#include "world/broad_phase/path.hpp"
#include "world/broad_phase/prefetch.hpp"

namespace nestbox::detail {

inline constexpr std::size_t max_listings = 2 * ProxyList::block_size;  // In one visit.

/// Returns the time at which the path now ends; a negative one stops the walk.
using VisitListings = FunctionRef<double(std::span<const Listing>)>;

/// Offers the listings that the path may meet, the nearer cells first. They come a few at a time,
/// so that the visitor can fetch their items side by side. An item may come from several nodes, or
/// be of another layer. Outliers come last, from `no_node`. Returns the number of nodes visited.
std::size_t walk_listings(const Octree&, const Path&, std::uint32_t layers, VisitListings);

/// Calls visit(item) once for each item in `layers` whose bounds the path meets. The visitor
/// returns the time at which the path now ends; a negative one stops the walk.
template <class Visit>
class PathWalk {
 public:
  PathWalk(const Octree& tree, const Path& path, std::uint32_t layers, Visit visit)
      : tree_(tree), path_(path), layers_(layers), visit_(visit) {
    const double rounding = tree.rounding() + path.rounding();
    path_.half_size += {rounding, rounding, rounding};
  }

  /// Returns the number of nodes visited.
  std::size_t run() {
    return walk_listings(tree_, path_, layers_, [this](std::span<const Listing> listings) {
      for (const Listing& listing : listings) prefetch(&tree_.bounds(listing.item));
      for (const Listing& listing : listings)
        if (reports(listing)) path_.end = std::min<double>(path_.end, visit_(listing.item));
      return path_.end;
    });
  }

 private:
  // Of the cells that list an item, only that in which the path first meets it reports it.
  [[nodiscard]] bool reports(const Listing& listing) const {
    const WorldAabb& bounds = tree_.bounds(listing.item);
    if (!path_.meets(bounds)) return false;
    if (tree_.is_outlier(listing.item)) return listing.node == Octree::no_node;
    const Double3 entry = bounds.nearest(path_.at(path_.times_in(bounds).first));
    return tree_.cell_of(listing.node).holds(on_grid(entry));
  }

  const Octree& tree_;
  Path path_;
  std::uint32_t layers_;
  Visit visit_;
};

}  // namespace nestbox::detail
