#include "bake/moves.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace nestbox::detail::baking {

RegionSearch Mover::search_pair(const Layout& layout, const std::array<BoxId, 2>& pair,
                                const Slabs& also) {
  work_ += 8000;
  return {layout.region_of(pair, also), {layout.box(pair[0]), layout.box(pair[1])}, random_};
}

void Mover::replace(Layout& layout, BoxId id, const Slabs& box) {
  if (layout.has(id) && layout.box(id) == box) return;
  work_ += 15000;
  layout.set(id, box);
}

void Mover::polish_pair(Layout& layout, const std::array<BoxId, 2>& pair) {
  RegionSearch search = search_pair(layout, pair);
  search.improve(100);
  work_ += search.work();
  if (search.gain() <= 2e-6) return;

  // The region saw only some of the lines, so the gain is checked against all of them.
  Layout changed = layout;
  for (int side = 0; side < 2; ++side) replace(changed, pair[side], search.best()[side]);
  if (changed.cost() < layout.cost()) layout = std::move(changed);
}

void Mover::polish(Layout& layout, std::span<const BoxId> ids, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    for (const BoxId id : ids) {
      if (!layout.has(id) || layout.size() < 2) continue;
      const std::vector<BoxId> neighbors = layout.neighbors_of(id);
      polish_pair(layout, {id, neighbors[random_.below(neighbors.size())]});
    }
  }
}

std::vector<BoxId> Mover::split(Layout& layout, std::size_t count) {
  std::multimap<double, BoxId, std::greater<>> by_blame;
  for (const BoxId id : layout.ids()) {
    by_blame.emplace(layout.blame(id) * (1 - 0.7 * random_.share()), id);
  }
  std::vector<BoxId> halves;
  for (const auto& [blame, id] : by_blame) {
    if (halves.size() == 2 * count) break;
    RegionSearch search(layout.region_of({&id, 1}), {layout.box(id), {}}, random_);
    search.split(60);
    search.improve(100);
    work_ += search.work() + 5000;
    replace(layout, id, {});
    for (const Slabs& half : search.best()) {
      halves.push_back(layout.new_id());
      replace(layout, halves.back(), half);
    }
  }
  return halves;
}

Mover::Merge Mover::plan_merge(const Layout& layout, const std::array<BoxId, 2>& pair,
                               bool thorough) {
  Slabs reach;
  if (thorough) {
    reach = surroundings_of(plan_merge(layout, pair, false).box);
    work_ += 6000;
  }
  RegionSearch search = search_pair(layout, pair, reach);
  search.merge();
  search.improve(thorough ? 50 : 8);
  work_ += search.work();
  return {pair, search.best()[0], -search.gain()};
}

std::vector<BoxId> Mover::merge(Layout& layout, std::size_t count) {
  // A merge's cost goes stale as other boxes change, so the cheapest is planned again before use.
  std::multimap<double, std::array<BoxId, 2>> by_cost;
  std::set<std::pair<BoxId, BoxId>> known;
  const auto add_merges_of = [&](BoxId id) {
    for (const BoxId other : layout.neighbors_of(id)) {
      if (!known.insert(std::minmax(id, other)).second) continue;
      by_cost.emplace(plan_merge(layout, {id, other}, false).cost * 0.7, std::array{id, other});
    }
  };

  std::vector<BoxId> merged;
  while (layout.size() > 1) {
    if (by_cost.empty()) std::ranges::for_each(layout.ids(), add_merges_of);
    const std::array<BoxId, 2> pair = by_cost.extract(by_cost.begin()).mapped();
    if (!layout.has(pair[0]) || !layout.has(pair[1])) continue;
    const Merge plan = plan_merge(layout, pair, true);
    if (!by_cost.empty() && plan.cost > by_cost.begin()->first + 1e-5 + 0.1 * std::abs(plan.cost)) {
      by_cost.emplace(plan.cost, pair);
      continue;
    }
    if (layout.size() <= count && plan.cost > 2e-5) break;

    for (const BoxId id : pair) replace(layout, id, {});
    const BoxId id = layout.new_id();
    replace(layout, id, plan.box);
    merged.push_back(id);
    polish(layout, {&id, 1}, 2);
    if (layout.has(id)) add_merges_of(id);
  }
  return merged;
}

}  // namespace nestbox::detail::baking
