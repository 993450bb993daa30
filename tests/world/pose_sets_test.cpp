// check_poses and pose_distances. The reference moves the bodies, and asks about every pair.
#include <array>

#include "fixtures.hpp"

namespace world_tests {
namespace {

struct Trials {
  Trials(JobSystem& jobs, int posed_count, int pair_count, int set_count) : world(jobs) {
    std::vector<BodyId> all;
    for (int i = 0; i < posed_count + 4; ++i) {
      const Transform pose = random.pose(spread);
      const BodyOptions unseen{.layers = 0, .group = 1};
      switch (i % 6) {
        case 0: all.push_back(world.add(random.box(1), pose, unseen)); break;
        case 1: all.push_back(world.add(random.sphere(1), pose)); break;
        case 2: all.push_back(world.add(random.capsule(1), pose)); break;
        case 3: all.push_back(world.add(dart(), pose, unseen)); break;
        case 4: all.push_back(world.add(cross(), pose)); break;
        default: all.push_back(world.add(heap(), pose));
      }
    }
    bodies.assign(all.rbegin(), all.rbegin() + posed_count);
    while (std::ssize(pairs) < pair_count) {
      const BodyPair pair{all[random.bits() % all.size()], all[random.bits() % all.size()]};
      if (pair.a != pair.b && std::max(pair.a, pair.b) >= bodies.back()) pairs.push_back(pair);
    }
    for (int i = 0; i < set_count * posed_count; ++i) poses.push_back(random.pose(spread));
  }

  [[nodiscard]] std::vector<PairClosest> gaps_in(std::size_t set) const {
    World moved = world.clone();
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      Transform pose = poses[set * bodies.size() + i];
      pose.scale = world.transform(bodies[i]).value_or(pose).scale;
      moved.move(bodies[i], pose);
    }
    std::vector<PairClosest> gaps;
    for (std::uint32_t i = 0; i < pairs.size(); ++i) {
      const auto shape = [&](BodyId id) { return moved.shape(id).value_or(Point{}); };
      gaps.push_back({closest(shape(pairs[i].a), shape(pairs[i].b)).value_or(Closest{}), i});
    }
    return gaps;
  }

  static constexpr float spread = 7;
  Random random{3};
  World world;
  std::vector<BodyId> bodies;
  Pairs pairs;
  std::vector<Transform> poses;
};

void expect_same_as_moving(int posed_count, int pair_count, int set_count) {
  ThreadPool pool(2);
  const Trials trials(pool, posed_count, pair_count, set_count);
  const PoseSets sets{trials.bodies, trials.poses, trials.pairs};
  constexpr float margin = 0.3F;
  std::vector<std::uint32_t> touching(set_count), within(set_count);
  std::vector<PairClosest> nearest(set_count), nearby(set_count);
  const std::size_t touch_count = trials.world.check_poses(sets, touching);
  const std::size_t near_count = trials.world.check_poses(sets, within, margin);
  EXPECT_EQ(trials.world.pose_distances(sets, nearest), nearest.size());
  EXPECT_EQ(trials.world.pose_distances(sets, nearby, margin), near_count);
  EXPECT_TRUE(0 < touch_count && touch_count < near_count && near_count < within.size());

  for (int set = 0; set < set_count; ++set) {
    const std::vector<PairClosest> gaps = trials.gaps_in(set);
    const auto first_within = [&](float limit) {
      const auto found =
          std::ranges::find_if(gaps, [&](const Closest& gap) { return gap.distance <= limit; });
      return found != gaps.end() ? found->pair : no_pair;
    };
    EXPECT_EQ(touching[set], first_within(0));
    EXPECT_EQ(within[set], first_within(margin));
    const PairClosest least = std::ranges::min(gaps, {}, &Closest::distance);
    EXPECT_EQ(nearest[set].pair, least.pair);
    EXPECT_EQ(nearest[set].distance, least.distance);
    EXPECT_TRUE(nearest[set].on_a == least.on_a && nearest[set].on_b == least.on_b);
    EXPECT_EQ(nearby[set].pair, least.distance <= margin ? least.pair : no_pair);
    EXPECT_EQ(nearby[set].distance, least.distance <= margin ? least.distance : infinity);
  }
}

TEST(WorldPoseSets, AnswerAsIfTheBodiesWereMoved) {
  expect_same_as_moving(8, 30, 301);
  expect_same_as_moving(150, 40, 101);  // More bodies than have their bounds kept.
}

TEST(WorldPoseSets, WhatIsMissingOrInvalidHitsNothing) {
  World world;
  const BodyId ball = world.add(Sphere{{}, 1}, {{9, 0, 0}}), wall = world.add(Sphere{{}, 1});
  const Pairs pairs{{ball, {}}, {wall, ball}};
  const std::array<Transform, 3> poses{{{{2, 0, 0}}, {.rotation = {0, 0, 0, 0}}, {{3, 0, 0}}}};
  const PoseSets sets{{&ball, 1}, poses, pairs};
  std::array<std::uint32_t, 4> first{7, 7, 7, 7};
  EXPECT_EQ(world.check_poses({{}, poses, pairs}, first), 0U);
  EXPECT_EQ(world.check_poses(sets, first), 1U);
  EXPECT_EQ(first, (std::array{1U, no_pair, no_pair, 7U}));
  EXPECT_EQ(world.check_poses(sets, first, 1), 2U);
  EXPECT_EQ(world.check_poses(sets, std::span(first).first(1), 1), 1U);
  EXPECT_EQ(world.check_poses(sets, first, -1), 0U);
  EXPECT_EQ(world.transform(ball), (Transform{{9, 0, 0}}));
}

}  // namespace
}  // namespace world_tests
