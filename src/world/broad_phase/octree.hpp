// The broad phase: an adaptive octree of numbered AABBs, called items.
//
// A cell is split when it is crowded and merged when it is not, so the tree's shape follows from
// where the items are now, and cannot decay. Cells never overlap, so a small query goes straight
// down by the bits of its coordinates. An item is listed in each leaf that it reaches, or higher up
// if it is wider than those: in eight cells at most. It is listed by its fat bounds, which are
// a little larger than it is, so most moves leave the tree as it is.
//
// Each node has the union of the layers of the items in and below it, so that a query skips the
// subtrees that hold nothing that it wants.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "world/broad_phase/bounds_table.hpp"
#include "world/broad_phase/proxy_pool.hpp"

namespace nestbox::detail {

inline constexpr std::uint32_t all_layers = ~0U;

/// An item, and a node that lists it.
struct Listing {
  std::uint32_t item, node;
};

class Octree {
 public:
  static constexpr std::uint32_t root = 0, no_node = ~0U;

  /// Adds one more item number. The item is not in the tree until it is placed.
  void add_slot() {
    table_.add_slot(items_.size());
    items_.emplace_back();
    item_layers_.push_back(all_layers);
  }
  void reserve(std::size_t item_count) {
    table_.reserve(item_count);
    items_.reserve(item_count);
    item_layers_.reserve(item_count);
  }
  void set_layers(std::uint32_t item, std::uint32_t layers);
  /// Adds the item or moves it. Bounds that are not finite take it out.
  void place(std::uint32_t item, const WorldAabb& bounds) {
    if (!try_move_in_place(item, bounds)) relocate(item, bounds);
  }
  /// Does what place() does if that leaves the tree as it is. Threads may share this work.
  [[nodiscard]] bool try_move_in_place(std::uint32_t item, const WorldAabb& bounds);
  void erase(std::uint32_t item);

  [[nodiscard]] bool has(std::uint32_t item) const { return items_[item].listed(); }
  [[nodiscard]] const WorldAabb& bounds(std::uint32_t item) const { return items_[item].bounds; }
  /// The enlarged bounds by which the cells list the item.
  [[nodiscard]] const WorldAabb& fat_bounds(std::uint32_t item) const {
    return items_[item].fat_bounds;
  }

  /// The same bounds as bounds() gives, or none if there are many items.
  [[nodiscard]] const BoundsTable& table() const { return table_; }

  /// What a descent reads, kept small for the cache. For each node: twice the first
  /// of its eight children (0 for a leaf), plus `has_proxies_bit` if it lists any item.
  [[nodiscard]] std::span<const std::int32_t> links() const { return links_; }
  static constexpr std::int32_t has_proxies_bit = 1;

  [[nodiscard]] std::uint32_t child(std::uint32_t node, unsigned octant) const {
    return (links_[node] >> 1) + octant;
  }
  [[nodiscard]] bool is_leaf(std::uint32_t node) const { return child(node, 0) == 0; }
  [[nodiscard]] bool has_proxies(std::uint32_t node) const {
    return (links_[node] & has_proxies_bit) != 0;
  }
  [[nodiscard]] ProxyList proxies(std::uint32_t node) const { return proxies(list_of(node)); }
  /// The same in two steps, for a search that prefetches the handle.
  [[nodiscard]] const ProxyPool::Handle& list_of(std::uint32_t node) const {
    return contents_[node].proxies;
  }
  [[nodiscard]] ProxyList proxies(const ProxyPool::Handle& list) const { return pool_.view(list); }

  /// The union of the layers of the items in and below the node.
  [[nodiscard]] std::uint32_t layers_in(std::uint32_t node) const { return subtree_layers_[node]; }
  [[nodiscard]] bool has_any(std::uint32_t node, std::uint32_t layers) const {
    return (layers_in(node) & layers) != 0;
  }

  [[nodiscard]] const Cell& root_cell() const { return root_cell_; }
  [[nodiscard]] const WorldAabb& root_region() const { return root_region_; }
  /// Found by way of its parents.
  [[nodiscard]] Cell cell_of(std::uint32_t node) const {
    return node == root ? root_cell_ : cell_of(parents_[(node - 1) / 8]).child((node - 1) % 8);
  }
  /// The items that reach past the grid, and so past the cells that list them.
  [[nodiscard]] std::span<const std::uint32_t> outliers() const { return outliers_; }
  [[nodiscard]] bool is_outlier(std::uint32_t item) const {
    return !outliers_.empty() && !fits_grid(items_[item].fat_bounds);
  }
  /// An upper bound on how far rounding to the grid moves a point in the root cell.
  [[nodiscard]] double rounding() const { return rounding_; }

  /// Calls enter(node, cell, the box clipped to the cell) for the root and, where that returns
  /// true, for the children that the box reaches. The box is within the root cell.
  template <class Enter>
  void for_each_cell(const GridBox& box, Enter&& enter) const {
    if (enter(root, Cell{box.low, root_cell_.level}, box))
      for_each_cell_below(root, root_cell_.level, box, enter);
  }

  /// The same, from the children of a node whose cell holds the box.
  template <class Enter>
  void for_each_cell_below(std::uint32_t node, int level, const GridBox& box, Enter&& enter) const;

 private:
  struct Contents {
    ProxyPool::Handle proxies;
    std::uint32_t layers = 0;  // Of those proxies.
    std::uint32_t crowd = 0;   // How many items here or below would fit a child.

    [[nodiscard]] bool empty() const { return crowd == 0 && proxies.size == 0; }
  };
  struct Item {
    WorldAabb bounds;
    WorldAabb fat_bounds{{1, 1, 1}, {-1, -1, -1}};  // Inverted, so that it holds nothing.

    [[nodiscard]] bool listed() const { return fat_bounds.low.x <= fat_bounds.high.x; }
  };
  struct Place {
    std::uint32_t node;
    Cell cell;
  };

  /// The root comes first, and then the nodes in groups of eight siblings.
  std::uint32_t& parent_of(std::uint32_t node) { return parents_[(node - 1) / 8]; }

  void relocate(std::uint32_t item, const WorldAabb& bounds);
  void relist(std::uint32_t item, const GridBox& before, const GridBox& after);
  void link(std::uint32_t node, std::uint32_t children);
  void list(std::uint32_t node, PackedProxy);
  void unlist(std::uint32_t node, std::uint32_t item);
  void refresh_layers(std::uint32_t node);
  void check_balance(const Place&);
  void rebalance();
  void split(const Place&);
  void merge(const Place&);
  void release_children(std::uint32_t parent);
  std::uint32_t allocate_children(std::uint32_t parent);
  void move_node(std::uint32_t from, std::uint32_t to);
  void grow_root_around(const GridBox&);
  void shrink_root();
  void set_root_cell(const Cell&);

  std::vector<std::int32_t> links_{0};
  std::vector<std::uint32_t> subtree_layers_{0};
  std::vector<Contents> contents_{1};
  std::vector<std::uint32_t> parents_;
  ProxyPool pool_;
  Cell root_cell_{{}, PackedProxy::coordinate_bits};
  WorldAabb root_region_ = root_cell_.aabb();
  double rounding_ = 0;
  std::vector<Item> items_;
  BoundsTable table_;
  std::vector<std::uint32_t> item_layers_;
  std::uint32_t listed_count_ = 0;
  std::vector<std::uint32_t> outliers_;
  std::vector<std::uint32_t> free_children_;
  // Scratch, kept so that a move need not allocate.
  std::vector<Place> unbalanced_;
  std::vector<std::uint32_t> merged_items_;
};

template <class Enter>
void Octree::for_each_cell_below(std::uint32_t node, int level, const GridBox& box,
                                 Enter&& enter) const {
  const std::int64_t differing_bits = box.differing_bits();
  while (!is_leaf(node)) {
    const Cell cell{box.low, --level};
    if (differing_bits >> level != 0) {
      const auto [lower, upper] = box.cut(level);
      for_each_cell_below(node, level + 1, lower, enter);
      for_each_cell_below(node, level + 1, upper, enter);
      return;
    }
    node = child(node, cell.octant());
    if (!enter(node, cell, box)) return;
  }
}

inline bool Octree::try_move_in_place(std::uint32_t item, const WorldAabb& bounds) {
  // An item that has shrunk gets new fat bounds, or it would crowd cells that it has left.
  constexpr double max_fat_ratio = 6;
  Item& held = items_[item];
  if (!bounds.is_finite() || !held.fat_bounds.holds(bounds) ||
      held.fat_bounds.width() > max_fat_ratio * bounds.width()) [[unlikely]]
    return false;
  held.bounds = bounds;
  table_.set(item, bounds);
  return true;
}

}  // namespace nestbox::detail
