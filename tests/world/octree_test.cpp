// The tree by itself, with more items than the whole world can be checked with.
#include <set>

#include "fixtures.hpp"
#include "support/every_target.hpp"
#include "world/broad_phase/pair_search.hpp"
#include "world/broad_phase/path_walk.hpp"
#include "world/broad_phase/short_rays.hpp"

namespace world_tests {
namespace {

using detail::Octree;
using detail::WorldAabb;

struct Cloud {
  Random random{5};
  float spread;
  Octree tree;
  std::vector<WorldAabb> regions;
  std::vector<Vec3> velocities;

  explicit Cloud(std::uint32_t count) : spread(4 * std::cbrt(static_cast<float>(count))) {
    for (std::uint32_t i = 0; i < count; ++i) {
      const Vec3 center = random.vector(-spread, spread), half_size = random.vector(0.1F, 1.5F);
      regions.push_back(WorldAabb::around(center, half_size * (i % 100 == 0 ? 12.0F : 1.0F)));
      velocities.push_back(random.vector(-0.3F, 0.3F));
      tree.add_slot();
      tree.place(i, regions[i]);
    }
  }

  void step() {
    for (std::uint32_t i = 0; i < regions.size(); ++i) {
      if (largest(abs(regions[i].center() + velocities[i])) > spread)
        velocities[i] = -velocities[i];
      regions[i] = {regions[i].low + velocities[i], regions[i].high + velocities[i]};
      tree.place(i, regions[i]);
    }
  }

  // Nodes, and the proxies of those.
  [[nodiscard]] double size() const {
    std::size_t total = 0;
    tree.for_each_cell(tree.root_cell().box(), [&](std::uint32_t node, auto&&...) {
      total += 1 + tree.proxies(node).size();
      return true;
    });
    return static_cast<double>(total);
  }

  double nodes_a_ray() {
    std::size_t nodes = 0;
    for (int i = 0; i < 1000; ++i)
      nodes += detail::PathWalk(tree, {random.vector(-spread, spread), random.vector(-1, 1), {}, 2},
                                [](std::uint32_t) { return infinity; })
                   .run();
    return static_cast<double>(nodes) / 1000;
  }
};

TEST(Octree, FindsEachOverlappingPairOnce) {
  Cloud cloud(1500);
  for (int frame = 0; frame < 30; ++frame) cloud.step();
  std::multiset<std::pair<std::uint32_t, std::uint32_t>> expected;
  for (std::uint32_t b = 0; b < cloud.regions.size(); ++b)
    for (std::uint32_t a = 0; a < b; ++a)
      if (cloud.regions[a].overlaps(cloud.regions[b])) expected.emplace(a, b);
  EXPECT_GT(expected.size(), 100U);

  support::on_every_target([&](const support::Target&) {
    decltype(expected) found;
    detail::FoundPairs nearby([](const detail::ItemPair&) { return true; });
    add_nearby_pairs(cloud.tree, nearby);
    for (const auto& [a, b] : std::move(nearby).take())
      if (cloud.regions[a].overlaps(cloud.regions[b])) found.insert(std::minmax(a, b));
    EXPECT_EQ(found, expected);
  });
}

TEST(Octree, MatchesShortRaysWithAllThatTheyMeet) {
  Cloud cloud(1500);
  for (int frame = 0; frame < 30; ++frame) cloud.step();
  support::on_every_target([&](const support::Target&) {
    std::vector<Ray> rays(101);
    for (Ray& ray : rays)
      ray = {cloud.random.vector(-1, 1) * cloud.spread * 1.2F, cloud.random.vector(-1, 1), 3};
    detail::RayMatches found;
    match_short_rays(cloud.tree, rays, found);
    EXPECT_TRUE(found.refused.none());

    std::set<std::pair<std::uint32_t, std::uint32_t>> matches;
    for (const auto& [ray, item] : std::span(found.matches).first(found.count))
      matches.emplace(ray, item);
    for (std::uint32_t i = 0; i < rays.size(); ++i) {
      const detail::Path path(rays[i].origin, rays[i].direction, {}, rays[i].max_t);
      for (std::uint32_t item = 0; item < cloud.regions.size(); ++item)
        ASSERT_TRUE(!path.meets(cloud.regions[item]) || matches.contains({i, item}));
    }
  });
}

TEST(Octree, DoesNotDecay) {
  Cloud cloud(1000);
  for (int frame = 0; frame < 20; ++frame) cloud.step();
  const double size = cloud.size(), nodes = cloud.nodes_a_ray();
  for (int frame = 20; frame < 1000; ++frame) cloud.step();
  EXPECT_LT(cloud.size(), 1.2 * size);
  EXPECT_LT(cloud.nodes_a_ray(), 1.2 * nodes);
}

TEST(Octree, KeepsNoTraceOfAnItemThatStrayedOrSwelled) {
  Cloud cloud(1000);
  const double size = cloud.size();
  const int level = cloud.tree.root_cell().level;
  for (const WorldAabb& away :
       {WorldAabb::around({1e9, 0, 0}, {1, 1, 1}), WorldAabb::around({}, {1e20, 1e20, 1e20})}) {
    cloud.tree.place(1, away);
    cloud.tree.place(1, cloud.regions[1]);
    EXPECT_EQ(cloud.tree.root_cell().level, level);
    EXPECT_NEAR(cloud.size(), size, 8);
  }
  for (std::uint32_t i = 0; i < 1000; ++i) cloud.tree.erase(i);
  EXPECT_EQ(cloud.size(), 1);
}

TEST(Octree, GrowsInProportionAndIsSearchedInLogarithmicTime) {
  Cloud small(500), large(64 * 500);
  EXPECT_LT(large.size(), 1.5 * 64 * small.size());
  EXPECT_LT(large.nodes_a_ray(), small.nodes_a_ray() * std::log(64 * 500) / std::log(500));
}

}  // namespace
}  // namespace world_tests
