// Collision and distance queries on sets of trial poses, as a motion planner makes them. The pairs
// are given, so there is no broad phase: a test of two AABBs rules out most of them.
#include <algorithm>
#include <array>
#include <nestbox/world.hpp>
#include <utility>

#include "world/world_data.hpp"

namespace nestbox {
namespace detail {
namespace {

// A block of sets goes through the pairs together, so that each pair's bodies are looked up once.
constexpr std::size_t sets_per_block = 8, blocks_per_job = 8;
using BlockBounds = std::array<WorldAabb, sets_per_block>;

// One body of a pair, in each set of a block.
struct TrialBody {
  const Body* body;
  const Transform* poses;  // Null for a body that stands where it is.
  std::size_t stride;
  const WorldAabb* bounds;

  [[nodiscard]] Transform pose(std::size_t set) const {
    if (poses == nullptr) return body->transform();
    return {poses[set * stride].position, poses[set * stride].rotation, body->transform().scale};
  }
  [[nodiscard]] Shape shape(std::size_t set) const { return body->shape_at(pose(set)); }
};

class PoseBlock {
 public:
  PoseBlock(const WorldData& world, const PoseSets& sets, std::size_t first, std::size_t count)
      : world_(world), sets_(sets), first_(first), count_(count) {}

  /// Calls visit(set, pair, a, b) for the pairs of each set, in order, whose bounds are within its
  /// reach. That returns the reach to go on with; a negative one ends the set.
  template <class Visit>
  void for_each_near_pair(float first_reach, Visit visit) {
    std::array<double, sets_per_block> reach;
    reach.fill(first_reach);
    std::size_t open_count = count_;
    for (std::uint32_t pair = 0; pair < sets_.pairs.size() && open_count > 0; ++pair) {
      const auto [id_a, id_b] = sets_.pairs[pair];
      if (!world_.has(id_a) || !world_.has(id_b)) continue;
      const TrialBody a = trial_body(id_a, 0), b = trial_body(id_b, 1);
      for (std::size_t set = 0; set < count_; ++set) {
        if (reach[set] < 0 || !are_within(a.bounds[set], b.bounds[set], reach[set])) continue;
        reach[set] = visit(first_ + set, pair, a.shape(set), b.shape(set));
        open_count -= reach[set] < 0 ? 1 : 0;
      }
    }
  }

 private:
  // The bounds of the first posed bodies are kept, and those of others are found for each pair.
  static constexpr std::size_t max_kept = 64;

  // Distances are rounded to float, so bounds that are a little farther may still be in reach.
  static bool are_within(const WorldAabb& a, const WorldAabb& b, double reach) {
    return a.is_finite() && b.is_finite() &&
           length_squared(max(max(a.low - b.high, b.low - a.high), {})) <=
               reach * reach * (1 + culling_pad);
  }

  TrialBody trial_body(BodyId id, int side) {
    const std::size_t stride = sets_.bodies.size();
    const std::size_t place = std::ranges::find(sets_.bodies, id) - sets_.bodies.begin();
    const bool is_posed = place < stride, is_kept = is_posed && place < max_kept;
    const std::size_t row = is_kept ? place : max_kept + side;
    const TrialBody trial{&world_.bodies[id.index],
                          is_posed ? &sets_.poses[first_ * stride + place] : nullptr, stride,
                          bounds_[row].data()};
    if (std::exchange(owners_[row], id) == id) return trial;
    if (!is_posed) bounds_[row].fill(trial.body->bounds());
    for (std::size_t set = 0; is_posed && set < count_; ++set)
      bounds_[row][set] = trial.body->bounds_at(trial.pose(set));
    return trial;
  }

  const WorldData& world_;
  const PoseSets& sets_;
  std::size_t first_, count_;
  std::array<BodyId, max_kept + 2> owners_{};
  std::array<BlockBounds, max_kept + 2> bounds_;
};

/// Visits the sets as PoseBlock does. Returns the answers that have a set, which start as `none`.
template <class Answer, class Visit>
std::span<Answer> answer_sets(const WorldData& world, const PoseSets& sets, float reach,
                              std::span<Answer> answers, const Answer& none, Visit visit) {
  const std::size_t count =
      sets.bodies.empty() ? 0 : std::min(answers.size(), sets.poses.size() / sets.bodies.size());
  std::ranges::fill(answers.first(count), none);
  const std::size_t block_count = reach >= 0 ? (count + sets_per_block - 1) / sets_per_block : 0;
  world.share_out(block_count, blocks_per_job, [&](std::size_t block) {
    const std::size_t first = block * sets_per_block;
    PoseBlock(world, sets, first, std::min(sets_per_block, count - first))
        .for_each_near_pair(reach, visit);
  });
  return answers.first(count);
}

}  // namespace
}  // namespace detail

std::size_t World::check_poses(const PoseSets& sets, std::span<std::uint32_t> first_pairs,
                               float margin) const {
  const auto check = [&](std::size_t set, std::uint32_t pair, const Shape& a, const Shape& b) {
    // For shapes that overlap, closest would go on to find the lowest parts that do.
    if (!nestbox::overlaps(a, b) && !(margin > 0 && nestbox::closest(a, b, margin))) return margin;
    first_pairs[set] = pair;
    return -1.0F;
  };
  return std::ranges::count_if(
      detail::answer_sets(*data_, sets, margin, first_pairs, no_pair, check),
      [](std::uint32_t pair) { return pair != no_pair; });
}

std::size_t World::pose_distances(const PoseSets& sets, std::span<PairClosest> nearest,
                                  float max_distance) const {
  const auto measure = [&](std::size_t set, std::uint32_t pair, const Shape& a, const Shape& b) {
    PairClosest& best = nearest[set];
    const auto gap = nestbox::closest(a, b, std::min(max_distance, best.distance));
    if (gap && gap->distance < best.distance) best = {*gap, pair};
    return best.distance > 0 ? std::min(max_distance, best.distance) : -1;
  };
  return std::ranges::count_if(
      detail::answer_sets(*data_, sets, max_distance, nearest, PairClosest{{infinity}}, measure),
      [](const PairClosest& answer) { return answer.pair != no_pair; });
}

}  // namespace nestbox
