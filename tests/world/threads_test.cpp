#include <atomic>
#include <thread>

#include "fixtures.hpp"

namespace world_tests {
namespace {

class BackwardJobs : public JobSystem {
 public:
  void run(std::size_t count, const std::function<void(std::size_t)>& job) override {
    ++run_count;
    while (count > 0) job(--count);
  }
  int run_count = 0;
};

struct Battle {
  World world;
  Random random{3};
  std::vector<BodyId> ids;
  std::vector<Transform> poses;
  std::vector<Ray> rays;

  explicit Battle(World empty) : world(std::move(empty)) {
    for (int i = 0; i < 2500; ++i) {
      poses.push_back({random.vector(-30, 30), random.rotation()});
      ids.push_back(i % 2 == 0 ? world.add(dart(), poses.back())
                               : world.add(Box{{}, random.vector(0.1F, 1.5F), random.rotation()},
                                           poses.back()));
      rays.push_back({random.vector(-30, 30), random.vector(-1, 1), 2});
    }
    // One body is named twice, and one id names none.
    ids[2400] = ids[7];
    world.remove(ids[9]);
  }

  // Everything that a frame answers.
  std::tuple<Pairs, Hits, Hits> frame() {
    for (Transform& pose : poses)
      pose = {pose.position + random.vector(-0.3F, 0.3F), pose.rotation,
              random.one_in(20) ? random.vector(-1, 1) : pose.scale};
    world.set_motion(ids[3], {{50, 0, 0}});
    world.move(ids, poses);
    EXPECT_EQ(world.transform(ids[7]), poses[2400]);
    EXPECT_EQ(world.motion(ids[3]).value_or(Motion{}).translation, Vec3{});

    std::vector<Shape> movers;
    std::vector<Motion> motions;
    for (const Ray& ray : std::span(rays).first(200)) {
      movers.emplace_back(Sphere{ray.origin, 0.2F});
      motions.push_back({ray.direction});
    }
    Hits hits(rays.size()), swept(movers.size());
    world.raycast(rays, hits);
    world.sweep(movers, motions, swept);
    for (std::size_t i = 0; i < swept.size(); ++i)
      EXPECT_EQ(swept[i], world.sweep(movers[i], motions[i]));
    return {copy_of(world.detect().touching), hits, swept};
  }
};

TEST(WorldThreads, JobsChangeNoResult) {
  ThreadPool pool(3);
  BackwardJobs backward;
  Battle alone{World()}, pooled{World(pool)}, reversed{World(backward)};
  for (int frame = 0; frame < 3; ++frame) {
    const auto expected = alone.frame();
    EXPECT_GT(std::get<0>(expected).size(), 100U);
    EXPECT_TRUE(pooled.frame() == expected);
    EXPECT_TRUE(reversed.frame() == expected);
  }
  EXPECT_EQ(backward.run_count, 3 * 4);
}

TEST(WorldThreads, ManyThreadsMayQueryRightAfterAMove) {
  ThreadPool pool(2);
  Battle battle{World(pool)};
  battle.frame();
  battle.world.move(battle.ids[0], {{0, 0, 0}, {}, {9, 9, 9}});

  std::vector<Hits> batches(3, Hits(battle.rays.size()));
  std::vector<std::thread> threads;
  threads.reserve(batches.size());
  for (Hits& hits : batches)
    threads.emplace_back([&battle, &hits] { battle.world.raycast(battle.rays, hits); });
  Hits expected;
  for (const Ray& ray : battle.rays) expected.push_back(battle.world.raycast(ray));
  for (std::thread& thread : threads) thread.join();
  for (const Hits& hits : batches) EXPECT_EQ(hits, expected);
}

TEST(ThreadPool, RunsEachJobOnceEvenFromWithinAJob) {
  for (const unsigned thread_count : {0, 1, 4}) {
    ThreadPool pool(thread_count);
    for (std::size_t count = 0; count < 40; ++count) {
      std::vector<int> runs(count * 3);
      pool.run(count,
               [&](std::size_t i) { pool.run(3, [&](std::size_t k) { ++runs[3 * i + k]; }); });
      EXPECT_EQ(runs, std::vector<int>(count * 3, 1));
    }
  }
}

TEST(ThreadPool, RunsJobsAtTheSameTime) {
  ThreadPool pool(2);
  std::atomic<int> started = 0, met = 0;
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
  pool.run(2, [&](std::size_t) {
    ++started;
    while (started < 2 && std::chrono::steady_clock::now() < deadline) std::this_thread::yield();
    met += started == 2 ? 1 : 0;
  });
  EXPECT_EQ(met, 2);
}

}  // namespace
}  // namespace world_tests
