#include "world/pair_search.hpp"

#include "world/prefetch.hpp"
#include "world/walks.hpp"

#define HWY_TARGET_INCLUDE "world/pair_search.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each SIMD target.

#include "world/scan-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nestbox::detail::HWY_NAMESPACE {
namespace {

// Pairs each entry of one block with those of another that come before it in the list.
SIMD_INLINE void pair_blocks(const EntryList& entries, std::size_t first, std::size_t other_first,
                             FoundPairs& pairs) {
  const EntryList::Block block = entries.block_from(first),
                         others = entries.block_from(other_first);
  const std::size_t count = std::min(block.size(), entries.size() - first);
  std::array<LaneSet, EntryList::block_size> met;
  LaneSet meeting_any;
  for (std::size_t i = 0; i < count; ++i) {
    met[i] = meeting(EntryProbe(block[i]), others) &
             LaneSet::first(static_cast<int>(first == other_first ? i : others.size()));
    meeting_any.bits |= (met[i] ? 1U : 0U) << i;
  }
  for (const int i : meeting_any)
    for (const int other : met[i]) pairs.push_back({block[i].item(), others[other].item()});
}

void pair_with_smaller(const Octree& tree, std::uint32_t item, std::uint32_t node, const Cell& cell,
                       FoundPairs& pairs) {
  const GridBox box = on_grid(tree.room(item));
  const auto add = [&](std::uint32_t smaller) { pairs.push_back({item, smaller}); };
  tree.for_each_cell_below(node, cell.level, box.shared_with(cell.box()),
                           overlap_finder(tree, box, add));
}

void pair_within(const Octree& tree, std::uint32_t node, const Cell& cell, FoundPairs& pairs) {
  const EntryList& entries = tree.entries(node);
  for (std::size_t first = 0; first < entries.size(); first += EntryList::block_size)
    for (std::size_t other = 0; other <= first; other += EntryList::block_size)
      pair_blocks(entries, first, other, pairs);
  if (tree.is_leaf(node)) return;

  for (const Entry entry : entries) pair_with_smaller(tree, entry.item(), node, cell, pairs);
  for (unsigned octant = 0; octant < 8; ++octant)
    prefetch_entries(tree.entries(tree.child(node, octant)));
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
