// Binned splits by the surface area heuristic (Wald 2007), where a full leaf costs as much as any.
#include "bvh/binned_sah.hpp"

#include <algorithm>
#include <bit>

#include "bvh/node.hpp"
#include "math/tolerances.hpp"

namespace nestbox::detail {
namespace {

constexpr int max_bins = 32;

struct Item {
  Aabb bounds;
  std::uint32_t part;

  [[nodiscard]] float twice_center(int axis) const { return bounds.low[axis] + bounds.high[axis]; }
};

/// Equal steps along each axis, across the centers of some items.
class Binning {
 public:
  explicit Binning(std::span<const Item> items)
      : count_(static_cast<int>(std::min<std::size_t>(max_bins, 4 + items.size() / 2))) {
    Aabb centers;
    for (const Item& item : items) {
      const Vec3 center{item.twice_center(0), item.twice_center(1), item.twice_center(2)};
      centers.add({center, center});
    }
    for (int axis = 0; axis < 3; ++axis) {
      const float extent = centers.high[axis] - centers.low[axis];
      start_[axis] = centers.low[axis];
      bins_per_unit_[axis] = extent > tiny ? 0.999F * static_cast<float>(count_) / extent : 0;
    }
  }

  [[nodiscard]] int count() const { return count_; }
  [[nodiscard]] int bin(const Item& item, int axis) const {
    return static_cast<int>((item.twice_center(axis) - start_[axis]) * bins_per_unit_[axis]);
  }

 private:
  int count_;
  std::array<float, 3> start_{}, bins_per_unit_{};
};

struct Bin {
  Aabb bounds;
  std::size_t items = 0;

  void add(const Bin& other) {
    bounds.add(other.bounds);
    items += other.items;
  }
  [[nodiscard]] float cost(int leaf_bits) const {
    const std::size_t leaves = ((items - 1) >> leaf_bits) + 1;
    return half_area(bounds) * static_cast<float>(leaves);
  }
};

/// One for a whole build. A small split needs few of the bins, and clears only those.
using Bins = std::array<std::array<Bin, max_bins>, 3>;

/// Moves the items of the first child to the front and returns their count; 0 if no plane helps.
std::size_t split_by_area(std::span<Item> items, int leaf_bits, Bins& bins) {
  const Binning binning(items);
  for (auto& along : bins) std::fill_n(along.begin(), binning.count(), Bin{});
  for (const Item& item : items) {
    for (int axis = 0; axis < 3; ++axis) bins[axis][binning.bin(item, axis)].add({item.bounds, 1});
  }

  float best_cost = infinity;
  int best_axis = 0, best_plane = 0;
  for (int axis = 0; axis < 3; ++axis) {
    std::array<float, max_bins> cost_above{};
    Bin above, below;
    for (int plane = binning.count() - 1; plane > 0; --plane) {
      above.add(bins[axis][plane]);
      cost_above[plane] = above.items > 0 ? above.cost(leaf_bits) : infinity;
    }
    for (int plane = 1; plane < binning.count(); ++plane) {
      below.add(bins[axis][plane - 1]);
      const float cost = below.items > 0 ? below.cost(leaf_bits) + cost_above[plane] : infinity;
      if (cost < best_cost) best_cost = cost, best_axis = axis, best_plane = plane;
    }
  }
  const auto is_below = [&](const Item& item) { return binning.bin(item, best_axis) < best_plane; };
  return std::partition(items.begin(), items.end(), is_below) - items.begin();
}

std::size_t split_in_half(std::span<Item> items, int axis) {
  const std::size_t half = items.size() / 2;
  std::nth_element(
      items.begin(), items.begin() + half, items.end(), [&](const Item& a, const Item& b) {
        return std::pair(a.twice_center(axis), a.part) < std::pair(b.twice_center(axis), b.part);
      });
  return half;
}

void build_node(BinaryBvh& tree, std::uint32_t index, std::span<Item> items, int depth,
                Bins& bins) {
  Aabb bounds;
  for (const Item& item : items) bounds.add(item.bounds);

  if (items.size() <= tree.leaf_size) {
    const auto first = static_cast<std::uint32_t>(tree.order.size());
    tree.nodes[index] = {bounds, first, static_cast<int>(items.size())};
    for (const Item& item : items) tree.order.push_back(item.part);
    std::sort(tree.order.begin() + first, tree.order.end());
    return;
  }

  const bool has_depth_to_spare =
      depth + static_cast<int>(std::bit_width(items.size())) < max_depth;
  std::size_t count =
      has_depth_to_spare ? split_by_area(items, std::countr_zero(tree.leaf_size), bins) : 0;
  if (count == 0) count = split_in_half(items, largest_axis(bounds.half_size()));

  const auto first = static_cast<std::uint32_t>(tree.nodes.size());
  tree.nodes[index] = {bounds, first, 0};
  tree.nodes.resize(first + 2);
  build_node(tree, first, items.first(count), depth + 1, bins);
  build_node(tree, first + 1, items.subspan(count), depth + 1, bins);
}

}  // namespace

BinaryBvh build_binary_bvh(std::span<const Aabb> parts, std::size_t leaf_size) {
  std::vector<Item> items;
  items.reserve(parts.size());
  for (std::uint32_t part = 0; part < parts.size(); ++part) items.push_back({parts[part], part});

  BinaryBvh tree{.leaf_size = leaf_size};
  tree.order.reserve(parts.size());
  tree.nodes.reserve(3 * parts.size() / leaf_size + 1);
  tree.nodes.resize(1);
  Bins bins;
  build_node(tree, 0, items, 0, bins);
  return tree;
}

}  // namespace nestbox::detail
