#include "world/pairs.hpp"

#include <algorithm>
#include <bit>
#include <iterator>
#include <numeric>

#include "world/broad_phase/pair_search.hpp"
#include "world/broad_phase/prefetch.hpp"
#include "world/broad_phase/walks.hpp"
#include "world/world_data.hpp"

namespace nestbox {
namespace detail {
namespace {

constexpr std::size_t pair_tests_per_job = 64;
// Searching around one body costs about as much as this many bodies' share of a whole pass.
constexpr std::size_t bodies_per_search = 6;

bool may_touch(const WorldData& world, const ItemPair& pair) {
  const Slot &a = world.slots[pair.a], &b = world.slots[pair.b];
  if ((a.options.collides_with & b.options.layers) == 0 ||
      (b.options.collides_with & a.options.layers) == 0 ||
      (a.options.group != 0 && a.options.group == b.options.group))
    return false;
  // The tree has swept bounds, and pairs ignore motion.
  return (!a.has_motion && !b.has_motion) ||
         world.bodies[pair.a].bounds().overlaps(world.bodies[pair.b].bounds());
}

void keep_changed_overlaps(const Octree& tree, const PairList& list, std::vector<ItemPair>& pairs) {
  constexpr std::size_t ahead = 16;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const ItemPair pair = pairs[i], later = pairs[std::min(i + ahead, pairs.size() - 1)];
    prefetch(&tree.bounds(later.a));
    prefetch(&tree.bounds(later.b));
    if (!list.is_changed(pair.a) && !list.is_changed(pair.b)) continue;
    pairs[kept] = pair;
    kept += tree.bounds(pair.a).overlaps(tree.bounds(pair.b)) ? 1 : 0;
  }
  pairs.resize(kept);
}

// The pairs of overlapping bounds that have a changed body, in no order.
void find_changed_overlaps(const WorldData& world, const PairList& list,
                           std::vector<ItemPair>& pairs) {
  const Octree& tree = world.tree;
  const auto is_wanted = [&](const ItemPair& pair) {
    return (list.is_changed(pair.a) || list.is_changed(pair.b)) && may_touch(world, pair);
  };
  FoundPairs found(pairs, std::cref(is_wanted));  // By reference, so that nothing is allocated.
  if (list.changed().size() * bodies_per_search > world.body_count) {
    add_nearby_pairs(tree, found);
    keep_changed_overlaps(tree, list, pairs);
    return;
  }
  for (const std::uint32_t index : list.changed()) {
    if (!tree.has(index)) continue;
    const std::uint32_t wanted = world.slots[index].options.collides_with;
    for_each_overlap(tree, tree.bounds(index), wanted, [&](std::uint32_t other) {
      if (other > index || !list.is_changed(other)) found.push_back({index, other});
    });
  }
}

// A radix sort, a byte at a time, that leaves out the bytes that no index uses.
void sort_pairs(std::vector<ItemPair>& pairs, std::vector<ItemPair>& sorted,
                std::size_t index_count) {
  for (ItemPair& pair : pairs) pair = {std::min(pair.a, pair.b), std::max(pair.a, pair.b)};
  sorted.reserve(pairs.capacity());
  sorted.resize(pairs.size());
  for (const auto key : {&ItemPair::b, &ItemPair::a}) {
    for (int shift = 0; index_count >> shift != 0 && shift < 32; shift += 8) {
      std::array<std::size_t, 256> next{};
      for (const ItemPair& pair : pairs) ++next[pair.*key >> shift & 255];
      std::exclusive_scan(next.begin(), next.end(), next.begin(), std::size_t{0});
      for (const ItemPair& pair : pairs) sorted[next[pair.*key >> shift & 255]++] = pair;
      pairs.swap(sorted);
    }
  }
}

// The sorted candidate pairs that have a body that changed since `list` was refreshed.
std::vector<BodyPair>& fresh_candidates(WorldData& world, const PairList& list) {
  PairScratch& scratch = world.pair_scratch;
  find_changed_overlaps(world, list, scratch.overlapping);
  sort_pairs(scratch.overlapping, scratch.sorted, world.bodies.size());

  scratch.fresh.clear();
  for (const ItemPair& pair : scratch.overlapping)
    if (may_touch(world, pair)) scratch.fresh.push_back({world.id_at(pair.a), world.id_at(pair.b)});
  return scratch.fresh;
}

std::span<const BodyPair> fresh_touches(WorldData& world) {
  std::vector<BodyPair>& pairs = fresh_candidates(world, world.touching);
  world.share_out(pairs.size(), pair_tests_per_job, [&](std::size_t i) {
    const auto& [a, b] = pairs[i];
    if (!overlaps(world.bodies[a.index].shape(), world.bodies[b.index].shape())) pairs[i] = {};
  });
  std::erase(pairs, BodyPair{});
  return pairs;
}

// Reserves for the most that there could be, so that a rare burst of events does not allocate.
void subtract(std::span<const BodyPair> pairs, std::span<const BodyPair> others,
              std::vector<BodyPair>& rest) {
  rest.clear();
  rest.reserve(std::bit_ceil(pairs.size()));
  std::ranges::set_difference(pairs, others, std::back_inserter(rest));
}

}  // namespace

void PairList::refresh(std::span<const BodyPair> fresh, std::vector<BodyPair>& stale) {
  stale.clear();
  if (changed_.empty()) return;
  std::erase_if(pairs_, [&](const BodyPair& pair) {
    const bool is_stale = is_changed(pair.a.index) || is_changed(pair.b.index);
    if (is_stale) stale.push_back(pair);
    return is_stale;
  });

  // Merges from the back, since std::inplace_merge allocates.
  std::size_t kept = pairs_.size();
  if (kept + fresh.size() > pairs_.capacity()) pairs_.reserve(2 * (kept + fresh.size()));
  pairs_.resize(kept + fresh.size());
  for (std::size_t left = fresh.size(); left > 0;) {
    BodyPair& last = pairs_[kept + left - 1];
    last = kept > 0 && fresh[left - 1] < pairs_[kept - 1] ? pairs_[--kept] : fresh[--left];
  }

  for (const std::uint32_t index : changed_) is_changed_[index] = 0;
  changed_.clear();
}

}  // namespace detail

Touches World::detect() {
  detail::WorldData& world = *data_;
  const std::span<const BodyPair> fresh = detail::fresh_touches(world);
  std::vector<BodyPair>& stale = world.pair_scratch.stale;
  world.touching.refresh(fresh, stale);
  detail::subtract(fresh, stale, world.began);
  detail::subtract(stale, fresh, world.ended);

  for (const auto& [a, b] : world.began)
    world.slots[a.index].has_touched = world.slots[b.index].has_touched = true;
  world.removed_before_detect.swap(world.removed_since_detect);
  // Clearing even an empty map takes time for each of its buckets.
  if (!world.removed_since_detect.empty()) world.removed_since_detect.clear();
  return {world.touching.pairs(), world.began, world.ended};
}

std::span<const BodyPair> World::candidate_pairs() {
  detail::WorldData& world = *data_;
  world.candidates.refresh(detail::fresh_candidates(world, world.candidates),
                           world.pair_scratch.stale);
  return world.candidates.pairs();
}

}  // namespace nestbox
