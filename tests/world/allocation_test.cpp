#include <atomic>
#include <cstdlib>
#include <new>

#include "fixtures.hpp"

namespace {
std::atomic<std::size_t> allocation_count = 0;
}

void* operator new(std::size_t size) {
  ++allocation_count;
  if (void* memory = std::malloc(std::max<std::size_t>(size, 1))) return memory;
  throw std::bad_alloc();
}
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return operator new(size); }
// Not inlined, or GCC takes them for a mismatch with new.
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

namespace world_tests {
namespace {

TEST(WorldQueries, NoneAllocatesEvenInJobsOrRightAfterAMove) {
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
  ASSERT_GT(allocation_count, 0U);

  allocation_count = 0;
  world.raycast(rays, hits);
  world.sweep(movers, motions, hits);
  std::size_t answer_count = 0;
  for (int i = 0; i < 100; ++i) {
    answer_count += world.raycast_all(rays[i], all_hits) + world.overlaps(movers[i], ids);
    answer_count += world.raycast(rays[i]) && world.raycast_any(rays[i]) ? 1 : 0;
    answer_count += world.shape(world.closest(movers[i]).value_or(BodyClosest{}).body) ? 1 : 0;
  }
  EXPECT_EQ(allocation_count, 0U);
  EXPECT_GT(answer_count, 100U);
}

}  // namespace
}  // namespace world_tests
