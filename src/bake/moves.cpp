#include "bake/moves.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace nestbox::detail::baking {
namespace {

constexpr int polish_tries = 150, cut_tries = 60, quick_merge_tries = 8, merge_tries = 50;
constexpr double least_gain = 2e-6;

// No one cut of a cage or a ring gains anything, though several do. So a box whose best cut wins
// less than this share of its blame is simply halved.
constexpr double least_split_gain = 0.03;

// Blame is scaled down by up to this share, so that the same box is not split every time.
constexpr double blame_noise = 0.7;

// A careful merge tends to cost this share of a quick one.
constexpr double merge_optimism = 0.7;

/// Plans are noisy, and without some leeway two close ones would be planned over and over.
bool is_clearly_more(double cost, double other) {
  constexpr double relative_leeway = 0.1, absolute_leeway = 1e-5;
  return cost - relative_leeway * std::abs(cost) > other + absolute_leeway;
}

/// Each box takes the place of the nearer of two old ones, so that an id stays where it was.
BoxPair in_order_of(BoxPair boxes, const FitBox& first, const FitBox& second) {
  if (boxes[1].empty()) return boxes;
  const bool crossed =
      dot(boxes[1].center() - boxes[0].center(), second.center() - first.center()) < 0;
  if (crossed) std::swap(boxes[0], boxes[1]);
  return boxes;
}

}  // namespace

SubproblemSearch Mover::search_subproblem(const Solution& solution, const IdPair& pair,
                                          const FitBox& also) {
  const BoxPair start{solution.box(pair[0]), pair[0] == pair[1] ? FitBox{} : solution.box(pair[1])};
  return {solution.subproblem_of(pair, also), start, random_, meter_};
}

void Mover::polish_pair(Solution& solution, const IdPair& pair) {
  SubproblemSearch search = search_subproblem(solution, pair);
  search.improve(polish_tries);
  if (search.gain() <= least_gain) return;

  // The subproblem saw only some of the lines, so the gain is checked against all of them.
  Solution changed = solution;
  const BoxPair boxes = in_order_of(search.best(), solution.box(pair[0]), solution.box(pair[1]));
  for (int side = 0; side < 2; ++side) {
    if (boxes[side] != solution.box(pair[side])) changed.set(pair[side], boxes[side]);
  }
  if (changed.cost() < solution.cost()) solution = std::move(changed);
}

void Mover::polish(Solution& solution, std::span<const BoxId> ids, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    for (const BoxId id : ids) {
      if (!solution.has(id) || solution.size() == 1 || meter_.canceled()) continue;
      const std::vector<BoxId> neighbors = solution.neighbors_of(id);
      polish_pair(solution, {id, neighbors[random_.below(neighbors.size())]});
    }
  }
}

std::vector<BoxId> Mover::split(Solution& solution, std::size_t count) {
  std::multimap<double, BoxId, std::greater<>> by_blame;
  for (const BoxId id : solution.ids()) {
    by_blame.emplace(solution.blame(id) * (1 - blame_noise * random_.share()), id);
  }
  std::vector<BoxId> halves;
  for (const auto& [blame, id] : by_blame) {
    if (halves.size() == 2 * count || meter_.canceled()) break;
    SubproblemSearch search = search_subproblem(solution, {id, id});
    search.restart_split(cut_tries);
    search.improve(polish_tries);
    if (search.gain() < least_split_gain * solution.blame(id)) search.restart_halved();
    solution.remove(id);
    for (const FitBox& half : search.best()) halves.push_back(solution.add(half));
  }
  return halves;
}

Mover::Merge Mover::plan_merge(const Solution& solution, const IdPair& pair, int tries,
                               const FitBox& also) {
  SubproblemSearch search = search_subproblem(solution, pair, also);
  search.restart_merged();
  search.improve(tries);
  return {search.best()[0], -search.gain()};
}

void Mover::merge(Solution& solution, std::size_t count) {
  // Each candidate has a rough box and cost, and is planned with care once it is the cheapest.
  std::multimap<double, std::pair<IdPair, FitBox>> by_cost;
  std::set<IdPair> seen;
  const auto add_candidates_of = [&](BoxId id) {
    for (const BoxId other : solution.neighbors_of(id)) {
      const IdPair pair{std::min(id, other), std::max(id, other)};
      if (!seen.insert(pair).second || meter_.canceled()) continue;
      const Merge rough = plan_merge(solution, pair, quick_merge_tries);
      by_cost.insert({rough.cost * merge_optimism, {pair, rough.box}});
    }
  };

  while (solution.size() > 1 && !meter_.canceled()) {
    if (by_cost.empty()) {
      std::ranges::for_each(solution.ids(), add_candidates_of);
      continue;
    }
    const auto [pair, rough_box] = by_cost.extract(by_cost.begin()).mapped();
    if (!solution.has(pair[0]) || !solution.has(pair[1])) continue;
    const Merge plan = plan_merge(solution, pair, merge_tries, surroundings_of(rough_box));
    if (!by_cost.empty() && is_clearly_more(plan.cost, by_cost.begin()->first)) {
      by_cost.insert({plan.cost, {pair, plan.box}});
      continue;
    }
    if (solution.size() <= count && plan.cost > 0) return;

    for (const BoxId id : pair) solution.remove(id);
    const BoxId merged = solution.add(plan.box);
    polish(solution, {&merged, 1}, 2);
    if (solution.has(merged)) add_candidates_of(merged);
  }
}

}  // namespace nestbox::detail::baking
