#include "fixtures.hpp"
#include "support/allocations.hpp"

namespace world_tests {
namespace {

TEST(WorldQueries, NoneAllocatesEvenInJobsOrRightAfterAMove) {
  const std::size_t at_start = support::allocation_count();
  ThreadPool pool(2);
  World world(pool);
  Random random(4);
  std::vector<Ray> rays;
  std::vector<Shape> movers;
  for (int i = 0; i < 1000; ++i) {
    world.move(world.add(cross()), random.pose(15));
    rays.push_back({random.vector(-15, 15), random.direction(), i % 2 == 0 ? 2 : infinity});
    movers.emplace_back(random.sphere(15));
  }
  const std::vector<Motion> motions(200, {{1, 2, 3}});
  Hits hits(rays.size());
  std::array<BodyHit, 4> all_hits;
  std::array<BodyId, 4> ids;
  const std::size_t before = support::allocation_count();
  ASSERT_GT(before, at_start);

  world.raycast(rays, hits);
  world.sweep(movers, motions, hits);
  std::size_t answer_count = 0;
  for (int i = 0; i < 100; ++i) {
    answer_count += world.raycast_all(rays[i], all_hits) + world.overlaps(movers[i], ids);
    answer_count += world.raycast(rays[i]) && world.raycast_any(rays[i]) ? 1 : 0;
    answer_count += world.shape(world.closest(movers[i]).value_or(BodyClosest{}).body) ? 1 : 0;
  }
  EXPECT_EQ(support::allocation_count(), before);
  EXPECT_GT(answer_count, 100U);
}

}  // namespace
}  // namespace world_tests
