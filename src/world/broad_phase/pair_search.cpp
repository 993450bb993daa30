#include "world/broad_phase/pair_search.hpp"

#include "world/broad_phase/prefetch.hpp"
#include "world/broad_phase/walks.hpp"

#define HWY_TARGET_INCLUDE "world/broad_phase/pair_search.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each SIMD target.

#include "world/broad_phase/scan-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {
namespace {

// Pairs each proxy of one block with those of another that come before it in the list.
SIMD_INLINE void pair_blocks(const ProxyList& proxies, std::size_t first, std::size_t other_first,
                             FoundPairs& pairs) {
  const ProxyList::Block block = proxies.block_from(first),
                         others = proxies.block_from(other_first);
  const std::size_t count = std::min(block.size(), proxies.size() - first);
  std::array<LaneSet, ProxyList::block_size> met;
  LaneSet meeting_any;
  for (std::size_t i = 0; i < count; ++i) {
    met[i] = meeting(ProxyProbe(block[i]), others) &
             LaneSet::first(static_cast<int>(first == other_first ? i : others.size()));
    meeting_any.bits |= (met[i] ? 1U : 0U) << i;
  }
  for (const int i : meeting_any)
    for (const int other : met[i]) pairs.push_back({block[i].item(), others[other].item()});
}

void pair_with_smaller(const Octree& tree, std::uint32_t item, std::uint32_t node, const Cell& cell,
                       FoundPairs& pairs) {
  const GridBox box = on_grid(tree.fat_bounds(item));
  const auto add = [&](std::uint32_t smaller) { pairs.push_back({item, smaller}); };
  tree.for_each_cell_below(node, cell.level, box.shared_with(cell.box()),
                           overlap_finder(tree, box, add));
}

void pair_within(const Octree& tree, std::uint32_t node, const Cell& cell, FoundPairs& pairs) {
  const ProxyList proxies = tree.proxies(node);
  for (std::size_t first = 0; first < proxies.size(); first += ProxyList::block_size)
    for (std::size_t other = 0; other <= first; other += ProxyList::block_size)
      pair_blocks(proxies, first, other, pairs);
  if (tree.is_leaf(node)) return;

  for (const PackedProxy proxy : proxies) pair_with_smaller(tree, proxy.item(), node, cell, pairs);
  for (unsigned octant = 0; octant < 8; ++octant)
    prefetch_proxies(tree.proxies(tree.child(node, octant)));
  for (unsigned octant = 0; octant < 8; ++octant)
    pair_within(tree, tree.child(node, octant), cell.child(octant), pairs);
}

}  // namespace
}  // namespace nestbox::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nestbox::detail {

HWY_EXPORT(pair_within);

void add_nearby_pairs(const Octree& tree, FoundPairs& pairs) {
  HWY_DYNAMIC_DISPATCH(pair_within)(tree, Octree::root, tree.root_cell(), pairs);
}

}  // namespace nestbox::detail
#endif
