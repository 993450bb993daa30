#include "world/broad_phase/octree.hpp"

#include <algorithm>
#include <utility>

#include "math/tolerances.hpp"

namespace nestbox::detail {
namespace {

// Far enough apart that an item going to and fro does not split and merge a cell each time.
constexpr std::uint32_t split_above = 24, merge_below = 16;

constexpr GridBox nowhere{{0, 0, 0}, {-1, -1, -1}};

// Grows the bounds to allow for rotation, and extends them along the last step. A step longer than
// the item is a teleport, which predicts nothing.
WorldAabb fattened(const WorldAabb& bounds, const WorldAabb& last_bounds) {
  constexpr double rotation_margin = 0.08, max_extension = 0.5;  // As shares of the width.
  constexpr double max_steps_ahead = 16;
  const double width = bounds.width();
  const Double3 step = bounds.center() - last_bounds.center();
  const double stride = largest(abs(step));
  if (!(stride < width) || !fits_grid(bounds)) return bounds;
  const WorldAabb fat_bounds = bounds.grown(rotation_margin * width);
  if (stride == 0) return fat_bounds;
  return fat_bounds.swept(step *
                          std::min(max_steps_ahead, std::max(max_extension * width / stride, 1.0)));
}

// How an item's fat bounds relate to one cell.
struct Presence {
  GridBox clipped;
  bool reaches, fits_child;

  Presence(const GridBox& box, const Cell& cell)
      : clipped(box.shared_with(cell.box())),
        reaches(!clipped.empty() && box.width() < cell.side()),
        fits_child(reaches && box.width() < cell.side() / 2 &&
                   cell.level > PackedProxy::coordinate_bits) {}

  [[nodiscard]] bool is_listed(bool in_leaf) const { return reaches && (in_leaf || !fits_child); }
};

}  // namespace

void Octree::relocate(std::uint32_t item, const WorldAabb& bounds) {
  if (!bounds.is_finite()) return erase(item);
  Item& held = items_[item];
  const WorldAabb fat_bounds = held.listed() ? fattened(bounds, held.bounds) : bounds;
  // One walk updates both the old and the new cells, unless many others lie between them.
  const bool is_near = held.listed() && fat_bounds.overlaps(held.fat_bounds) &&
                       fits_grid(fat_bounds) && fits_grid(held.fat_bounds);
  if (!is_near) erase(item);

  const GridBox after = on_grid(fat_bounds);
  grow_root_around(after);
  if (!held.listed()) {
    ++listed_count_;
    if (!fits_grid(fat_bounds)) outliers_.push_back(item);
  }
  const GridBox before = held.listed() ? on_grid(held.fat_bounds) : nowhere;
  held = {bounds, fat_bounds};
  table_.set(item, bounds);
  relist(item, before, after);
}

void Octree::set_layers(std::uint32_t item, std::uint32_t layers) {
  if (layers == item_layers_[item]) return;
  const Item held = items_[item];
  erase(item);
  item_layers_[item] = layers;
  if (held.listed()) relocate(item, held.bounds);
}

void Octree::erase(std::uint32_t item) {
  if (!has(item)) return;
  const WorldAabb fat_bounds = std::exchange(items_[item], {}).fat_bounds;
  table_.erase(item);
  --listed_count_;
  if (!fits_grid(fat_bounds)) std::erase(outliers_, item);
  relist(item, on_grid(fat_bounds), nowhere);
}

void Octree::relist(std::uint32_t item, const GridBox& before, const GridBox& after) {
  const GridBox both = before.empty() ? after : after.empty() ? before : before.joined_with(after);
  // In an inner cell that holds both boxes, and whose children they fit, a move changes nothing.
  const std::int64_t largest_changed_side = before.empty() || after.empty()
                                                ? std::numeric_limits<std::int64_t>::max()
                                                : std::max(both.differing_bits(), 2 * both.width());
  for_each_cell(both, [&](std::uint32_t node, const Cell& cell, const GridBox&) {
    if (cell.side() > largest_changed_side && !is_leaf(node)) return true;
    const Presence was(before, cell), is(after, cell);
    const bool was_listed = was.is_listed(is_leaf(node));
    if (is.is_listed(is_leaf(node))) {
      const PackedProxy proxy(item, after.low, is.clipped, cell.level);
      if (was_listed) {
        pool_.find(contents_[node].proxies, item) = proxy;
      } else {
        list(node, proxy);
      }
    } else if (was_listed) {
      unlist(node, item);
    }
    contents_[node].crowd += int{is.fits_child} - int{was.fits_child};
    check_balance({node, cell});
    return was.fits_child || is.fits_child;
  });
  rebalance();
}

void Octree::link(std::uint32_t node, std::uint32_t children) {
  links_[node] =
      static_cast<std::int32_t>(children << 1) | (proxies(node).size() > 0 ? has_proxies_bit : 0);
}

void Octree::list(std::uint32_t node, PackedProxy proxy) {
  const std::uint32_t layers = item_layers_[proxy.item()];
  pool_.add(contents_[node].proxies, proxy);
  links_[node] |= has_proxies_bit;
  contents_[node].layers |= layers;
  for (; (layers & ~subtree_layers_[node]) != 0; node = parent_of(node)) {
    subtree_layers_[node] |= layers;
    if (node == root) break;
  }
}

void Octree::unlist(std::uint32_t node, std::uint32_t item) {
  pool_.remove(contents_[node].proxies, item);
  link(node, child(node, 0));

  // Most often the first of the other items has the same layers.
  std::uint32_t lost = item_layers_[item];
  for (const PackedProxy proxy : proxies(node)) {
    lost &= ~item_layers_[proxy.item()];
    if (lost == 0) return;
  }
  contents_[node].layers &= ~lost;
  refresh_layers(node);
}

void Octree::refresh_layers(std::uint32_t node) {
  for (;; node = parent_of(node)) {
    std::uint32_t layers = contents_[node].layers;
    if (!is_leaf(node))
      for (unsigned octant = 0; octant < 8; ++octant) layers |= layers_in(child(node, octant));
    if (std::exchange(subtree_layers_[node], layers) == layers || node == root) return;
  }
}

void Octree::check_balance(const Place& place) {
  const std::uint32_t crowd = contents_[place.node].crowd;
  if (is_leaf(place.node) ? crowd > split_above : crowd < merge_below) unbalanced_.push_back(place);
}

void Octree::rebalance() {
  // Last in, first out: children merge before their parent does.
  while (!unbalanced_.empty()) {
    const Place place = unbalanced_.back();
    unbalanced_.pop_back();
    is_leaf(place.node) ? split(place) : merge(place);
  }
  shrink_root();
}

void Octree::split(const Place& place) {
  const std::uint32_t children = allocate_children(place.node);
  ProxyPool::Handle crowded = std::exchange(contents_[place.node].proxies, {});
  contents_[place.node].layers = 0;
  link(place.node, children);
  for (std::uint32_t i = 0; i < crowded.size; ++i) {
    const PackedProxy proxy = proxies(crowded).begin()[i];  // Listing may move the pool.
    const GridBox box = on_grid(fat_bounds(proxy.item()));
    const Presence presence(box, place.cell);
    if (!presence.fits_child) {
      list(place.node, proxy);
      continue;
    }
    for_each_cell_below(place.node, place.cell.level, presence.clipped,
                        [&](std::uint32_t node, const Cell& cell, const GridBox& clipped) {
                          list(node, {proxy.item(), box.low, clipped, cell.level});
                          contents_[node].crowd += Presence(box, cell).fits_child ? 1 : 0;
                          return false;
                        });
  }
  pool_.clear(crowded);
  for (unsigned octant = 0; octant < 8; ++octant)
    check_balance({children + octant, place.cell.child(octant)});
}

void Octree::merge(const Place& place) {
  std::vector<std::uint32_t>& items = merged_items_;
  items.clear();
  release_children(place.node);
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
  for (const std::uint32_t item : items) {
    const GridBox box = on_grid(fat_bounds(item));
    list(place.node, {item, box.low, box.shared_with(place.cell.box()), place.cell.level});
  }
}

// Adds their items to `merged_items_`.
void Octree::release_children(std::uint32_t parent) {
  for (unsigned octant = 0; octant < 8; ++octant) {
    const std::uint32_t node = child(parent, octant);
    for (const PackedProxy proxy : proxies(node)) merged_items_.push_back(proxy.item());
    if (!is_leaf(node)) release_children(node);
    pool_.clear(contents_[node].proxies);
    links_[node] = {};
    subtree_layers_[node] = 0;
    contents_[node] = {};
  }
  free_children_.push_back(child(parent, 0));
  link(parent, 0);
}

std::uint32_t Octree::allocate_children(std::uint32_t parent) {
  if (free_children_.empty()) {
    links_.resize(links_.size() + 8);
    subtree_layers_.resize(links_.size());
    contents_.resize(links_.size());
    parents_.push_back(parent);
    free_children_.reserve(parents_.capacity());  // So that a merge need not allocate.
    return static_cast<std::uint32_t>(links_.size() - 8);
  }
  const std::uint32_t children = free_children_.back();
  free_children_.pop_back();
  parent_of(children) = parent;
  return children;
}

void Octree::move_node(std::uint32_t from, std::uint32_t to) {
  links_[to] = std::exchange(links_[from], {});
  subtree_layers_[to] = std::exchange(subtree_layers_[from], 0);
  contents_[to] = std::exchange(contents_[from], {});
  if (!is_leaf(to)) parent_of(child(to, 0)) = to;
}

void Octree::grow_root_around(const GridBox& box) {
  if (listed_count_ == 0) set_root_cell({box.low, PackedProxy::coordinate_bits});
  while (!root_cell_.holds(box.low) || !root_cell_.holds(box.high)) {
    const std::uint32_t children = allocate_children(root);
    move_node(root, children + root_cell_.octant());
    link(root, children);
    refresh_layers(root);
    contents_[root].crowd = listed_count_;
    set_root_cell({root_cell_.point, root_cell_.level + 1});
  }
}

void Octree::shrink_root() {
  while (!is_leaf(root) && !has_proxies(root)) {
    const std::uint32_t children = child(root, 0);
    const auto eight = std::span(contents_).subspan(children, 8);
    const auto is_empty = [](const Contents& contents) { return contents.empty(); };
    if (std::ranges::count_if(eight, is_empty) != 7) return;
    const auto octant =
        static_cast<unsigned>(std::ranges::find_if_not(eight, is_empty) - eight.begin());
    set_root_cell(root_cell_.child(octant));
    move_node(children + octant, root);
    free_children_.push_back(children);
  }
}

void Octree::set_root_cell(const Cell& cell) {
  root_cell_ = cell;
  root_region_ = cell.aabb();
  rounding_ = 4 * grid_step + double_error * largest(max(-root_region_.low, root_region_.high));
}

}  // namespace nestbox::detail
