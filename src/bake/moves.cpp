#include "bake/moves.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace nestbox::detail::baking {
namespace {

constexpr int polish_tries = 150, cut_tries = 60, quick_merge_tries = 8, merge_tries = 50;
constexpr int kind_tries = 60;
constexpr double least_gain = 2e-6, clear_shrinking = 0.95;

// No one cut of a cage or a ring gains anything, though several do. So a part whose best cut wins
// less than this share of its blame is simply halved.
constexpr double least_split_gain = 0.03;

// Blame is scaled down by up to this share, so that the same part is not split every time.
constexpr double blame_noise = 0.7;

// A careful merge tends to cost this share of a quick one.
constexpr double merge_optimism = 0.7;

/// Plans are noisy, and without some leeway two close ones would be planned over and over.
bool is_clearly_more(double cost, double other) {
  constexpr double relative_leeway = 0.1, absolute_leeway = 1e-5;
  return cost - relative_leeway * std::abs(cost) > other + absolute_leeway;
}

/// Each part takes the place of the nearer of two old ones, so that an id stays where it was.
FitPair in_order_of(FitPair fits, const Fit& first, const Fit& second) {
  if (fits[1].empty()) return fits;
  const bool crossed = dot(fits[1].box.center() - fits[0].box.center(),
                           second.box.center() - first.box.center()) < 0;
  if (crossed) std::swap(fits[0], fits[1]);
  return fits;
}

}  // namespace

SubproblemSearch Mover::search_subproblem(const Solution& solution, const IdPair& pair,
                                          const FitBox& also) {
  const FitPair start{solution.fit(pair[0]), pair[0] == pair[1] ? Fit{} : solution.fit(pair[1])};
  return {solution.subproblem_of(pair, also), start, random_, meter_};
}

void Mover::polish_pair(Solution& solution, const IdPair& pair) {
  SubproblemSearch search = search_subproblem(solution, pair);
  search.improve(polish_tries);
  // All that a tiny part can gain is tiny, so it is judged by its own area.
  const auto least_area = [](const Fit& a, const Fit& b) { return std::min(a.area(), b.area()); };
  const bool shrinks = least_area(search.best()[0], search.best()[1]) <
                       clear_shrinking * least_area(solution.fit(pair[0]), solution.fit(pair[1]));
  if (search.gain() <= (shrinks ? 0 : least_gain)) return;

  // The subproblem saw only some of the lines, so the gain is checked against all of them.
  Solution changed = solution;
  const FitPair fits = in_order_of(search.best(), solution.fit(pair[0]), solution.fit(pair[1]));
  for (int side = 0; side < 2; ++side) {
    if (fits[side] != solution.fit(pair[side])) changed.set(pair[side], fits[side]);
  }
  if (changed.cost() < solution.cost()) solution = std::move(changed);
}

void Mover::polish(Solution& solution, std::span<const PartId> ids, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    for (const PartId id : ids) {
      if (!solution.has(id) || solution.size() == 1 || meter_.canceled()) continue;
      const std::vector<PartId> neighbors = solution.neighbors_of(id);
      std::size_t rank = random_.below(neighbors.size());
      // A hull fills less of its box, so the last of its neighbors seldom touch it.
      if (solution.fit(id).kind == Kind::hull)
        rank = std::min(rank, random_.below(neighbors.size()));
      polish_pair(solution, {id, neighbors[rank]});
    }
  }
}

std::vector<PartId> Mover::split(Solution& solution, std::size_t count) {
  std::multimap<double, PartId, std::greater<>> by_blame;
  for (const PartId id : solution.ids()) {
    by_blame.emplace(solution.blame(id) * (1 - blame_noise * random_.share()), id);
  }
  std::vector<PartId> halves;
  for (const auto& [blame, id] : by_blame) {
    if (halves.size() == 2 * count || meter_.canceled()) break;
    SubproblemSearch search = search_subproblem(solution, {id, id});
    search.restart_split(cut_tries);
    search.improve(polish_tries);
    const bool gains = search.gain() >= least_split_gain * solution.blame(id);
    if (!gains && !(peels_ && search.restart_peeled())) search.restart_halved();
    solution.remove(id);
    for (const Fit& half : search.best()) halves.push_back(solution.add(half));
  }
  return halves;
}

Fit Mover::refit(const Solution& solution, PartId id, Kind kind, int tries) {
  SubproblemSearch search = search_subproblem(solution, {id, id});
  search.restart_as(kind);
  search.improve(tries);
  return search.best()[0];
}

void Mover::choose_kinds(Solution& solution, const Palette& palette) {
  for (const PartId id : solution.ids()) {
    for (const Kind kind : palette.kinds) {
      if (!solution.has(id) || solution.fit(id).kind == kind || meter_.canceled()) continue;
      Solution changed = solution;
      changed.set(id, refit(solution, id, kind, kind_tries));
      if (changed.cost() < solution.cost()) solution = std::move(changed);
    }
  }
}

Mover::Merge Mover::plan_merge(const Solution& solution, const IdPair& pair, int tries,
                               const FitBox& also) {
  SubproblemSearch search = search_subproblem(solution, pair, also);
  search.restart_merged();
  search.improve(tries);
  const std::size_t saved = pair[0] == pair[1] ? 1
                                               : std::max(solution.fit(pair[0]).symmetry.copies(),
                                                          solution.fit(pair[1]).symmetry.copies());
  return {search.best()[0], -search.gain() / static_cast<double>(saved)};
}

void Mover::merge(Solution& solution, std::size_t count) {
  // Each candidate has a rough part and cost, and is planned with care once it is the cheapest.
  std::multimap<double, std::pair<IdPair, FitBox>> by_cost;
  std::set<IdPair> seen;
  const auto add_candidates_of = [&](PartId id) {
    std::vector<PartId> others = solution.neighbors_of(id);
    if (solution.fit(id).symmetry.has_twin()) others.push_back(id);
    for (const PartId other : others) {
      const IdPair pair{std::min(id, other), std::max(id, other)};
      if (!seen.insert(pair).second || meter_.canceled()) continue;
      const Merge rough = plan_merge(solution, pair, quick_merge_tries);
      by_cost.insert({rough.cost * merge_optimism, {pair, rough.fit.box}});
    }
  };

  while (solution.copies() > 1 && !meter_.canceled()) {
    if (by_cost.empty()) {
      seen.clear();
      std::ranges::for_each(solution.ids(), add_candidates_of);
      continue;
    }
    const auto [pair, rough] = by_cost.extract(by_cost.begin()).mapped();
    if (!solution.has(pair[0]) || !solution.has(pair[1])) continue;
    if (pair[0] == pair[1] && !solution.fit(pair[0]).symmetry.has_twin()) continue;
    const Merge plan = plan_merge(solution, pair, merge_tries, surroundings_of(rough));
    if (!by_cost.empty() && is_clearly_more(plan.cost, by_cost.begin()->first)) {
      by_cost.insert({plan.cost, {pair, plan.fit.box}});
      continue;
    }
    if (solution.copies() <= count && plan.cost > 0) return;

    for (const PartId id : pair) solution.remove(id);
    const PartId merged = solution.add(plan.fit);
    polish(solution, {&merged, 1}, 2);
    if (solution.has(merged)) add_candidates_of(merged);
  }
}

}  // namespace nestbox::detail::baking
