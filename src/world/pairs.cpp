#include "world/pairs.hpp"

#include <algorithm>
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
      (b.options.collides_with & a.options.layers) == 0)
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
std::vector<ItemPair> changed_overlaps(const WorldData& world, const PairList& list) {
  const Octree& tree = world.tree;
  FoundPairs found([&](const ItemPair& pair) {
    return (list.is_changed(pair.a) || list.is_changed(pair.b)) && may_touch(world, pair);
  });
  if (list.changed().size() * bodies_per_search > world.body_count) {
    add_nearby_pairs(tree, found);
    std::vector<ItemPair> pairs = std::move(found).take();
    keep_changed_overlaps(tree, list, pairs);
    return pairs;
  }
  for (const std::uint32_t index : list.changed()) {
    if (!tree.has(index)) continue;
    for_each_overlap(tree, tree.bounds(index), [&](std::uint32_t other) {
      if (other > index || !list.is_changed(other)) found.push_back({index, other});
    });
  }
  return std::move(found).take();
}

// A radix sort, a byte at a time, that leaves out the bytes that no index uses.
void sort_pairs(std::vector<ItemPair>& pairs, std::size_t index_count) {
  for (ItemPair& pair : pairs) pair = {std::min(pair.a, pair.b), std::max(pair.a, pair.b)};
  std::vector<ItemPair> sorted(pairs.size());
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

std::vector<BodyPair> fresh_candidates(const WorldData& world, const PairList& list) {
  std::vector<ItemPair> overlapping = changed_overlaps(world, list);
  sort_pairs(overlapping, world.bodies.size());

  std::vector<BodyPair> pairs;
  pairs.reserve(overlapping.size());
  for (const ItemPair& pair : overlapping)
    if (may_touch(world, pair)) pairs.push_back({world.id_at(pair.a), world.id_at(pair.b)});
  return pairs;
}

std::vector<BodyPair> fresh_touches(const WorldData& world) {
  std::vector<BodyPair> pairs = fresh_candidates(world, world.touching);
  world.share_out(pairs.size(), pair_tests_per_job, [&](std::size_t i) {
    const auto& [a, b] = pairs[i];
    if (!overlaps(world.bodies[a.index].shape(), world.bodies[b.index].shape())) pairs[i] = {};
  });
  std::erase(pairs, BodyPair{});
  return pairs;
}

std::vector<BodyPair> without(std::span<const BodyPair> pairs, std::span<const BodyPair> others) {
  std::vector<BodyPair> rest;
  std::ranges::set_difference(pairs, others, std::back_inserter(rest));
  return rest;
}

}  // namespace

std::vector<BodyPair> PairList::refresh(std::span<const BodyPair> fresh) {
  std::vector<BodyPair> stale;
  if (changed_.empty()) return stale;
  std::erase_if(pairs_, [&](const BodyPair& pair) {
    const bool is_stale = is_changed(pair.a.index) || is_changed(pair.b.index);
    if (is_stale) stale.push_back(pair);
    return is_stale;
  });
  const auto middle = pairs_.insert(pairs_.end(), fresh.begin(), fresh.end());
  std::inplace_merge(pairs_.begin(), middle, pairs_.end());

  for (const std::uint32_t index : changed_) is_changed_[index] = 0;
  changed_.clear();
  return stale;
}

}  // namespace detail

Touches World::detect() {
  detail::WorldData& world = *data_;
  const std::vector<BodyPair> fresh = detail::fresh_touches(world);
  const std::vector<BodyPair> stale = world.touching.refresh(fresh);
  world.began = detail::without(fresh, stale);
  world.ended = detail::without(stale, fresh);

  for (const auto& [a, b] : world.began)
    world.slots[a.index].has_touched = world.slots[b.index].has_touched = true;
  world.removed_before_detect = std::exchange(world.removed_since_detect, {});
  return {world.touching.pairs(), world.began, world.ended};
}

std::span<const BodyPair> World::candidate_pairs() {
  data_->candidates.refresh(detail::fresh_candidates(*data_, data_->candidates));
  return data_->candidates.pairs();
}

}  // namespace nestbox
