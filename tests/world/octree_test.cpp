// The tree by itself, with more items than the whole world can be checked with.
#include <set>

#include "fixtures.hpp"
#include "support/every_target.hpp"
#include "world/broad_phase/lone_ray.hpp"
#include "world/broad_phase/pair_search.hpp"
#include "world/broad_phase/path_walk.hpp"
#include "world/broad_phase/short_rays.hpp"
#include "world/broad_phase/walks.hpp"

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
                                detail::all_layers, [](std::uint32_t) { return infinity; })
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
    std::vector<detail::ItemPair> pairs;
    detail::FoundPairs nearby(pairs, [](const detail::ItemPair&) { return true; });
    add_nearby_pairs(cloud.tree, nearby);
    for (const auto& [a, b] : pairs)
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
    match_short_rays(cloud.tree, rays, {}, found);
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

TEST(Octree, MatchesALoneRayWithAllThatItMeets) {
  Cloud cloud(1500);
  for (int frame = 0; frame < 30; ++frame) cloud.step();
  support::on_every_target([&](const support::Target&) {
    for (int i = 0; i < 200; ++i) {
      const Ray ray{cloud.random.vector(-1, 1) * cloud.spread * 1.2F, cloud.random.vector(-1, 1),
                    3};
      detail::FewListings found;
      ASSERT_TRUE(match_lone_ray(cloud.tree, ray, detail::all_layers, found));
      const auto listings = std::span(found.listings).first(found.count);
      const detail::Path path(ray.origin, ray.direction, {}, ray.max_t);
      for (std::uint32_t item = 0; item < cloud.regions.size(); ++item)
        ASSERT_TRUE(!path.meets(cloud.regions[item]) ||
                    std::ranges::count(listings, item, &detail::Listing::item) > 0);
    }
  });
}

TEST(Octree, ItsTableGivesTheItemsOnAPathNearestFirst) {
  for (const std::uint32_t count : {1U, 9U, 70U, 256U}) {
    Cloud cloud(count);
    for (int frame = 0; frame < 30; ++frame) cloud.step();
    for (std::uint32_t item = 3; item < count; item += 7) cloud.tree.erase(item);
    support::on_every_target([&](const support::Target&) {
      for (int i = 0; i < 200; ++i) {
        detail::Double3 direction = cloud.random.direction();
        if (i % 3 == 0) direction[i / 3 % 3] = i % 2 == 0 ? 0.0 : -0.0;
        const double distance = i % 5 == 0 ? 0 : std::pow(10.0, i % 9);
        const detail::Path path(cloud.regions[i % count].center() - direction * distance, direction,
                                i % 4 == 0 ? cloud.random.vector(0, 3) : Vec3{},
                                i % 7 < 3 ? distance : infinity);
        std::multiset<std::uint32_t> expected, found;
        for (std::uint32_t item = 0; item < count; ++item)
          if (item % 7 != 3 && path.meets(cloud.regions[item])) expected.insert(item);
        double time = 0;
        walk_table(cloud.tree.table(), path, [&](std::uint32_t item) -> double {
          const double entry = path.times_in(cloud.regions[item]).first;
          EXPECT_GE(entry, time * (1 - 1e-12));
          return time = entry, found.insert(item), infinity;
        });
        ASSERT_EQ(found, expected);

        std::size_t visits = 0;
        walk_table(cloud.tree.table(), path, [&](std::uint32_t) { return ++visits, -1.0; });
        ASSERT_EQ(visits, std::min<std::size_t>(expected.size(), 1));
      }
    });
  }
  EXPECT_TRUE(Cloud(257).tree.table().blocks().empty());
}

TEST(Octree, APathFindsEachItemOnItsWayOnceFromAnyDistance) {
  Cloud cloud(1500);
  cloud.regions[1] = WorldAabb::around({1e9, -1e9, 1e9}, {1, 1, 1});  // Makes the tree deep.
  cloud.tree.place(1, cloud.regions[1]);
  support::on_every_target([&](const support::Target&) {
    for (int i = 0; i < 200; ++i) {
      detail::Double3 direction = cloud.random.direction();
      if (i % 3 == 0) direction[i / 3 % 3] = 0;
      if (i % 5 == 0) direction = {0, i % 2 == 0 ? 1e-3 : -1e3, 0};
      const double distance = std::pow(10.0, i % 9);
      const detail::Double3 target = cloud.random.vector(-cloud.spread, cloud.spread);
      const detail::Double3 half_size = i % 4 == 0 ? cloud.random.vector(0, 9) : Vec3{};
      const detail::Path path(target - direction * distance, direction, half_size,
                              i % 7 < 3 ? distance : infinity);
      std::vector<int> visits(cloud.regions.size());
      detail::PathWalk(cloud.tree, path, detail::all_layers, [&](std::uint32_t item) {
        return ++visits[item], infinity;
      }).run();
      for (std::uint32_t item = 0; item < visits.size(); ++item) {
        ASSERT_GE(visits[item], int{path.meets(cloud.regions[item])}) << i;
        ASSERT_LE(visits[item], int{path.meets(cloud.regions[item].grown(1e-2))}) << i;
      }
    }
  });
}

// Checks that each node has exactly the layers of the items in and below it, and returns those.
std::uint32_t checked_layers(const Octree& tree, std::uint32_t node,
                             std::span<const std::uint32_t> item_layers) {
  std::uint32_t layers = 0;
  for (const detail::PackedProxy proxy : tree.proxies(node)) layers |= item_layers[proxy.item()];
  for (unsigned octant = 0; octant < 8 && !tree.is_leaf(node); ++octant)
    layers |= checked_layers(tree, tree.child(node, octant), item_layers);
  EXPECT_EQ(tree.layers_in(node), layers) << "node " << node;
  return layers;
}

TEST(Octree, KeepsTheLayersOfEachSubtreeExact) {
  Cloud cloud(1000);
  std::vector<std::uint32_t> layers(1000, 1);
  for (std::uint32_t i = 0; i < 1000; ++i) cloud.tree.set_layers(i, 1);
  for (int frame = 0; frame < 150 && !HasFailure(); ++frame) {
    cloud.step();
    for (int change = 0; change < 20; ++change) {
      const std::uint32_t item = cloud.random.integer(0, 999);
      if (change == 0) {
        cloud.tree.place(item, WorldAabb::around({0, 1e6, 0}, {1, 1, 1}));  // Grows the root.
      } else if (change < 4) {
        cloud.tree.erase(item);
      } else {
        layers[item] = cloud.random.integer(0, 3) << cloud.random.integer(0, 28);
        cloud.tree.set_layers(item, layers[item]);
      }
    }
    checked_layers(cloud.tree, Octree::root, layers);
    if (frame % 50 != 49) continue;
    for (std::uint32_t i = 10; i < 1000; ++i) cloud.tree.erase(i);  // Merges most cells.
    checked_layers(cloud.tree, Octree::root, layers);
  }
}

TEST(Octree, EveryWalkSkipsSubtreesWithoutTheWantedLayers) {
  constexpr std::uint32_t count = 8000, rare_item = 77, common = 1, rare = 2, unused = 4;
  Cloud cloud(count);
  for (std::uint32_t i = 0; i < count; ++i)
    cloud.tree.set_layers(i, i == rare_item ? rare : common);
  for (int frame = 0; frame < 20; ++frame) cloud.step();
  const detail::Double3 everywhere = Vec3{2, 2, 2} * cloud.spread;
  std::vector<Ray> rays(detail::RayMatches::max_rays);
  for (std::size_t i = 0; i < rays.size(); ++i)
    rays[i] = {to_point(cloud.regions[i].center()), cloud.random.direction(), 1};

  // How many items each walk offers, when none of them ends it.
  const auto work_for = [&](std::uint32_t layers) {
    std::array<std::size_t, 4> offered{};
    const auto counter = [&](int walk) {
      return [&, walk](std::uint32_t) { return ++offered[walk], infinity; };
    };
    detail::NearWalk(cloud.tree, WorldAabb{}, infinity, layers, counter(0)).run();
    for_each_overlap(cloud.tree, WorldAabb::around({}, everywhere), layers, counter(1));
    detail::PathWalk(cloud.tree, {{}, {1, 0, 0}, everywhere, 1}, layers, counter(2)).run();
    detail::RayMatches found;
    match_short_rays(cloud.tree, rays, std::vector(rays.size(), layers), found);
    offered[3] = found.count;
    return offered;
  };
  const auto all = work_for(common | rare), few = work_for(rare), none = work_for(unused);
  for (int walk = 0; walk < 4; ++walk) {
    SCOPED_TRACE(walk);
    EXPECT_GE(all[walk], walk < 3 ? count : rays.size());
    EXPECT_GT(few[walk], 0U);
    EXPECT_LT(few[walk], all[walk] / 10);
    EXPECT_EQ(none[walk], 0U);
  }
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
