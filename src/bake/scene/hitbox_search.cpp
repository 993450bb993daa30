#include "bake/scene/hitbox_search.hpp"

#include <algorithm>

namespace nestbox::detail::baking {
namespace {

// Each bone starts with a part, and a rig of many must not spend the whole budget on merging them.
constexpr double work_per_hitbox = 3.5e7, work_per_bone = 4e6;
constexpr std::size_t fewest_extra_hitboxes = 32, most_extra_hitboxes = 128;
// Where no cut gains, this prefers one through the middle to one that takes a sliver.
constexpr double blind_split_evenness = 0.3;
constexpr double polishing_share = 0.25;  // Of the budget, at its end.
constexpr std::size_t neighbor_count = 4;

// An exchange is made though its merge loses this much more than its split gains: the neighbors
// have yet to make up for the merge.
constexpr double exchange_optimism = 1.3;
// The search ends early after this many rounds in a row that gain less than this.
constexpr int most_idle_rounds = 4;
constexpr double least_round_gain = 1e-4;

constexpr std::size_t no_hitbox = ~std::size_t{0};

/// How many tries each step gets.
struct Tries {
  int polish, cuts, after_split, after_merge;
};
constexpr Tries box_tries{120, 10, 60, 12}, hull_tries{16, 8, 10, 1};

class HitboxSearch {
 public:
  explicit HitboxSearch(Workshop& shop)
      : shop_(shop),
        tries_(shop.palette.has(Kind::hull) ? hull_tries : box_tries),
        crossings_(shop.lines.size()) {}

  std::vector<Hitbox> run() {
    start();
    // Merging many small parts finds the shape of a rigid piece far better than splitting does.
    split_to(std::max(members_.size(), shop_.max_parts) +
             std::clamp(shop_.max_parts, fewest_extra_hitboxes, most_extra_hitboxes));
    while (members_.size() > shop_.max_parts && !shop_.meter.canceled()) shrink();
    std::vector<Hitbox> best = hitboxes();
    double best_cost = cost();
    for (int idle = 0; idle < most_idle_rounds && !is_over();) {
      if (shop_.meter.share_spent() < 1 - polishing_share) {
        exchange();
      } else if (cost() > best_cost) {
        restore(best);
      }
      polish();
      const double now = cost();
      idle = now < best_cost - least_round_gain ? 0 : idle + 1;
      if (now < best_cost) {
        best = hitboxes();
        best_cost = now;
      }
    }
    return best;
  }

 private:
  struct Member : Hitbox {
    NearMisses::Ids crossed;
  };

  /// Puts others in the place of one or two members.
  struct Change {
    std::size_t first, second;
    std::vector<Hitbox> hitboxes;
    double added_cost;
  };

  using Couple = std::pair<std::size_t, std::size_t>;

  bool is_over() const { return shop_.meter.canceled() || shop_.meter.share_spent() >= 1; }
  std::vector<Hitbox> hitboxes() const { return {members_.begin(), members_.end()}; }

  double cost() const {
    double sum = static_cast<double>(crossed_count_) / shop_.lines.hits();
    for (const Member& member : members_) {
      sum += shop_.price_of(member.fit);
      for (const std::uint32_t patch : member.patches) sum += shop_.price_of(patch, member.bone);
    }
    return sum;
  }

  void count_in(std::size_t index) {
    if (index == no_hitbox) return;
    for (const std::uint32_t line : members_[index].crossed) {
      if (crossings_[line]++ == 0) ++crossed_count_;
    }
  }

  void count_out(std::size_t index) {
    if (index == no_hitbox) return;
    for (const std::uint32_t line : members_[index].crossed) {
      if (--crossings_[line] == 0) --crossed_count_;
    }
  }

  void put(std::size_t index, Hitbox hitbox) {
    if (index == no_hitbox) {
      index = members_.size();
      members_.emplace_back();
    }
    Member& member = members_[index];
    if (member.bone != hitbox.bone || member.fit != hitbox.fit) {
      count_out(index);
      member.crossed.clear();
      if (!hitbox.fit.empty()) member.crossed = shop_.lines.crossing(hitbox, shop_.meter);
      count_in(index);
    }
    static_cast<Hitbox&>(member) = std::move(hitbox);
  }

  /// It may leave an empty member, so that the others keep their places.
  void apply(Change change) {
    change.hitboxes.resize(2);
    put(change.first, std::move(change.hitboxes[0]));
    if (change.second != no_hitbox || !change.hitboxes[1].patches.empty()) {
      put(change.second, std::move(change.hitboxes[1]));
    }
  }

  void drop_empty() {
    for (std::size_t index = 0; index < members_.size(); ++index) {
      if (members_[index].patches.empty()) count_out(index);
    }
    std::erase_if(members_, [](const Member& member) { return member.patches.empty(); });
  }

  void restore(std::span<const Hitbox> saved) {
    for (Member& member : members_) member.patches.clear();
    drop_empty();
    for (const Hitbox& hitbox : saved) put(no_hitbox, hitbox);
  }

  void start() {
    std::vector<Hitbox> of_bone(shop_.bones.size());
    for (std::uint32_t patch = 0; patch < shop_.patches.size(); ++patch) {
      Hitbox& hitbox = of_bone[shop_.patches[patch].home];
      hitbox.bone = shop_.patches[patch].home;
      hitbox.patches.push_back(patch);
    }
    for (const Hitbox& hitbox : of_bone) {
      if (hitbox.patches.empty() || shop_.meter.canceled()) continue;
      put(no_hitbox, HitboxPair(shop_, hitbox, {}, {}).hitboxes().front());
    }
  }

  template <class Action>
  Change change_of(std::size_t first, std::size_t second, const Action& act) {
    const Hitbox none;
    const Hitbox& other = second == no_hitbox ? none : members_[second];
    NearMisses::Ids lines = shop_.lines.near(members_[first], other, shop_.meter);
    count_out(first);
    count_out(second);
    std::erase_if(lines, [&](std::uint32_t line) { return crossings_[line] > 0; });
    count_in(first);
    count_in(second);

    HitboxPair pair(shop_, members_[first], other, std::move(lines));
    const double before = pair.cost();
    act(pair);
    return {first, second, pair.hitboxes(), pair.cost() - before};
  }

  /// Each member's nearest few, in the rest pose.
  std::vector<std::vector<std::size_t>> neighbors() const {
    std::vector<FitBox> boxes;
    boxes.reserve(members_.size());
    for (const Member& member : members_) {
      boxes.push_back(
          posed_bound(member.fit.box, shop_.sweeps.rest().frames[member.bone].to_model));
    }
    std::vector<std::vector<std::size_t>> nearest(boxes.size());
    std::vector<std::pair<double, std::size_t>> others;
    for (std::size_t index = 0; index < boxes.size(); ++index) {
      others.clear();
      for (std::size_t other = 0; other < boxes.size(); ++other) {
        if (other == index) continue;
        // Among boxes that touch, those whose centers are near come first. Chance varies the rest.
        const double gap = gap_between(boxes[index], boxes[other]);
        const double apart = length(boxes[index].center() - boxes[other].center());
        others.emplace_back(std::max(gap, 0.0) + apart * 0.2 * (0.5 + shop_.random.share()), other);
      }
      const std::size_t count = std::min(neighbor_count, others.size());
      std::ranges::partial_sort(others, others.begin() + static_cast<std::ptrdiff_t>(count));
      for (std::size_t k = 0; k < count; ++k) nearest[index].push_back(others[k].second);
    }
    return nearest;
  }

  static std::set<Couple> couples_of(std::span<const std::vector<std::size_t>> nearest) {
    std::set<Couple> couples;
    for (std::size_t index = 0; index < nearest.size(); ++index) {
      for (const std::size_t other : nearest[index]) couples.insert(std::minmax(index, other));
    }
    return couples;
  }

  /// The cheapest first.
  std::vector<Change> merges() {
    std::vector<Change> changes;
    for (const auto& [first, second] : couples_of(neighbors())) {
      if (shop_.meter.canceled()) break;
      changes.push_back(change_of(first, second, [&](HitboxPair& pair) {
        pair.merge();
        pair.improve(tries_.after_merge);
      }));
    }
    std::ranges::stable_sort(changes, {}, &Change::added_cost);
    return changes;
  }

  /// Those that gain, the best first.
  std::vector<Change> splits() {
    std::vector<Change> changes;
    for (std::size_t index = 0; index < members_.size() && !shop_.meter.canceled(); ++index) {
      Change change = change_of(index, no_hitbox, [&](HitboxPair& pair) {
        pair.split(tries_.cuts, 0);
        pair.improve(tries_.after_split);
      });
      if (change.added_cost < 0 && change.hitboxes.size() == 2)
        changes.push_back(std::move(change));
    }
    std::ranges::stable_sort(changes, {}, &Change::added_cost);
    return changes;
  }

  /// The lines that cross a member, each shared equally among all that it crosses.
  double blame_of(const Member& member) const {
    double blame = 0;
    for (const std::uint32_t line : member.crossed) blame += 1.0 / crossings_[line];
    return blame;
  }

  /// Splits the members most to blame, whether or not it gains: an arch needs two cuts before
  /// either pays, and polishing would undo the first.
  void split_to(std::size_t count) {
    while (members_.size() < count && !shop_.meter.canceled()) {
      std::vector<std::pair<double, std::size_t>> worst;
      for (std::size_t index = 0; index < members_.size(); ++index) {
        const double blame = blame_of(members_[index]);
        if (blame > 0 && members_[index].patches.size() > 1) worst.emplace_back(-blame, index);
      }
      std::ranges::sort(worst);
      const std::size_t before = members_.size();
      worst.resize(std::min({worst.size(), count - before, before / 3 + 1}));
      const auto cut = [&](HitboxPair& pair) { pair.split(tries_.cuts, blind_split_evenness); };
      for (const auto& entry : worst) apply(change_of(entry.second, no_hitbox, cut));
      drop_empty();
      if (members_.size() <= before) return;
    }
  }

  /// Merges away half of the members that are too many.
  void shrink() {
    std::size_t wanted =
        std::min((members_.size() - shop_.max_parts + 1) / 2, members_.size() / 4 + 1);
    std::vector<bool> changed(members_.size());
    for (Change& merge : merges()) {
      if (wanted == 0 || changed[merge.first] || changed[merge.second]) continue;
      changed[merge.first] = changed[merge.second] = true;
      --wanted;
      apply(std::move(merge));
    }
    drop_empty();
  }

  /// Makes the best splits, and once the budget is full, pays for each with a merge.
  void exchange() {
    std::size_t spare = shop_.max_parts - members_.size();
    std::vector<Change> all_splits = splits();
    // The halves of a good split may have better splits of their own than the poor ones of now.
    all_splits.resize(std::min(all_splits.size(), members_.size() / 3 + 1));
    std::vector<Change> all_merges = spare < all_splits.size() ? merges() : std::vector<Change>();
    std::vector<bool> changed(members_.size());
    for (Change& split : all_splits) {
      if (changed[split.first]) continue;
      if (spare > 0) {
        --spare;
      } else {
        const auto merge = std::ranges::find_if(all_merges, [&](const Change& m) {
          return !changed[m.first] && !changed[m.second] && m.first != split.first &&
                 m.second != split.first;
        });
        if (merge == all_merges.end()) continue;
        if (merge->added_cost > -split.added_cost * exchange_optimism) continue;
        changed[merge->first] = changed[merge->second] = true;
        apply(*merge);
      }
      changed[split.first] = true;
      apply(std::move(split));
    }
    drop_empty();
  }

  /// Gives a neighbor the patches that it holds already, unless they would leave their own bone.
  void hand_over(std::size_t from, std::size_t to) {
    Member &giver = members_[from], &taker = members_[to];
    if (taker.patches.empty()) return;
    std::vector<std::uint32_t> kept;
    for (const std::uint32_t patch : giver.patches) {
      const auto holds_all = [&](const Vectors& pack) {
        for (int lane = 0; lane < width; ++lane) {
          if (!taker.fit.holds(pack.get(lane))) return false;
        }
        return true;
      };
      const bool goes =
          shop_.price_of(patch, taker.bone) <= shop_.price_of(patch, giver.bone) &&
          std::ranges::all_of(shop_.sweeps.of(patch, taker.bone, shop_.meter).packs, holds_all);
      (goes ? taker.patches : kept).push_back(patch);
    }
    giver.patches = std::move(kept);
    if (giver.patches.empty()) put(from, {});
  }

  void polish() {
    const auto improve = [&](HitboxPair& pair) { pair.improve(tries_.polish); };
    if (members_.size() == 1) return apply(change_of(0, no_hitbox, improve));
    const std::vector<std::vector<std::size_t>> nearest = neighbors();
    for (const auto& [first, second] : couples_of(nearest)) {
      if (is_over()) break;
      for (const auto& [index, partner] : {Couple{first, second}, Couple{second, first}}) {
        for (const std::size_t other : nearest[index]) {
          if (other != partner) hand_over(index, other);
        }
      }
      if (members_[first].patches.empty() || members_[second].patches.empty()) continue;
      Change change = change_of(first, second, improve);
      if (change.added_cost < 0) apply(std::move(change));
    }
    drop_empty();
  }

  Workshop& shop_;
  Tries tries_;
  std::vector<Member> members_;
  std::vector<std::uint32_t> crossings_;  // For each line, how many members it crosses.
  std::size_t crossed_count_ = 0;
};

}  // namespace

double work_for_hitboxes(std::size_t max_parts, std::size_t bones) {
  return work_per_hitbox * static_cast<double>(max_parts) +
         work_per_bone * static_cast<double>(bones);
}

std::vector<Hitbox> search_hitboxes(Workshop& shop) { return HitboxSearch(shop).run(); }

}  // namespace nestbox::detail::baking
