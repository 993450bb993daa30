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
  const BodyPair pair{world.add(dart()), world.add(heap())};
  const std::vector<Transform> poses(100);
  const PoseSets sets{{&pair.a, 1}, poses, {&pair, 1}};
  std::vector<std::uint32_t> first_pairs(poses.size());
  std::vector<PairClosest> nearest(poses.size());
  const std::size_t before = support::allocation_count();
  ASSERT_GT(before, at_start);

  world.raycast(rays, hits);
  world.sweep(movers, motions, hits);
  std::size_t answer_count = world.check_poses(sets, first_pairs, 1);
  answer_count += world.pose_distances(sets, nearest);
  for (int i = 0; i < 100; ++i) {
    answer_count += signed_distance(rays[i].origin, cross().at({.scale = {9, 9, 9}})) ? 1 : 0;
    answer_count += world.raycast_all(rays[i], all_hits) + world.overlaps(movers[i], ids);
    answer_count += world.raycast(rays[i]) && world.raycast_any(rays[i]) ? 1 : 0;
    answer_count += world.shape(world.closest(movers[i]).value_or(BodyClosest{}).body) ? 1 : 0;
  }
  EXPECT_EQ(support::allocation_count(), before);
  EXPECT_GT(answer_count, 400U);
}

TEST(WorldQueries, NoneAllocatesWithAFilterOrAfterANewPose) {
  World world;
  Random random(7);
  const std::vector<Part> parts = support::part_soup(random, 10);
  const std::vector<std::uint32_t> bone_of_part(parts.size());
  const Mesh mesh = support::torus();
  const BodyId puppet = world.add(*AnimatedModel::from_parts(parts, bone_of_part));
  const BodyId jelly = world.add(*AnimatedModel::from_mesh(mesh));
  world.set_motion(world.add(cross()), {});
  const Filter filter{.ignore_group = 1,
                      .accept = [](void*, BodyId, std::uint32_t part) { return part != 1; }};
  std::array<BodyHit, 2> hits;
  std::array<BodyPassage, 2> passages;
  std::array<BodyContact, 2> contacts;
  std::array<BodyId, 2> ids;
  const std::size_t before = support::allocation_count();
  std::size_t answer_count = 0;
  for (int i = 0; i < 50; ++i) {
    const Matrix4 bone{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, random.number(-0.1F, 0.1F), 0, 0, 1};
    ASSERT_TRUE(world.set_bones(puppet, {&bone, 1}));
    ASSERT_TRUE(
        world.set_vertices(jelly, {mesh.vertices.data(), mesh.vertices.size(), sizeof(Vec3)}));
    ASSERT_TRUE(world.set_next_pose(puppet, {{0.1, 0, 0}}));
    const Capsule shape = random.capsule(1);
    const Ray ray{shape.a, random.direction()};
    answer_count += world.sweep_all(shape, {ray.direction}, hits, filter) +
                    world.raycast_all(ray, hits, filter) +
                    world.raycast_through(ray, passages, filter) +
                    world.contacts(shape, contacts, 0.1F, filter);
    answer_count += world.closest(shape, 1, filter) && world.push_out(shape, filter) ? 1 : 0;
    ASSERT_EQ(world.bodies(ids), 3U);
  }
  EXPECT_EQ(support::allocation_count(), before);
  EXPECT_GT(answer_count, 100U);
}

TEST(WorldMoves, ReservingLeavesOnlyTheTreeToAllocate) {
  World world;
  world.reserve(1000);
  const std::size_t before = support::allocation_count();
  for (int i = 0; i < 1000; ++i) world.add(Sphere{}, {.scale = {}});  // Which is in no cell.
  EXPECT_EQ(support::allocation_count(), before);
}

// Runs jobs on the caller's thread, and counts what they allocate.
class WatchedJobs : public JobSystem {
 public:
  void run(std::size_t count, const std::function<void(std::size_t)>& job) override {
    const std::size_t before = support::allocation_count();
    for (std::size_t i = 0; i < count; ++i) job(i);
    allocations += support::allocation_count() - before;
    ++run_count;
  }
  std::size_t allocations = 0, run_count = 0;
};

TEST(WorldMoves, NoJobAllocatesEvenToShearABox) {
  WatchedJobs jobs;
  World world(jobs);
  Random random(5);
  std::vector<BodyId> ids;
  std::vector<Transform> poses;
  for (int i = 0; i < 3000; ++i) {
    poses.push_back({random.vector(-30, 30)});
    ids.push_back(world.add(Box{{}, {1, 1, 1}, random.rotation()}, poses.back()));
    poses.back().scale = {0.9F, 0.8F, 0.7F};  // Within its fat bounds.
  }
  world.move(ids, poses);
  world.detect();
  EXPECT_EQ(jobs.run_count, 2U);
  EXPECT_EQ(jobs.allocations, 0U);
  for (const BodyId id : ids)
    ASSERT_TRUE(world.shape(id).value_or(Point{}).get_if<Instance>() != nullptr);
}

// Capsules that bounce about a cube, so that cells split and merge, and pairs begin and end.
void expect_steady_frames_not_to_allocate(World world, std::size_t count,
                                          std::size_t moving_count) {
  Random random(6);
  const float spread = 1.5F * std::cbrt(static_cast<float>(count));
  std::vector<BodyId> ids;
  std::vector<Transform> poses;
  std::vector<Vec3> velocities;
  for (std::size_t i = 0; i < count; ++i) {
    poses.push_back({random.vector(-spread, spread), random.rotation()});
    velocities.push_back(random.vector(-0.3F, 0.3F));
    ids.push_back(world.add(Capsule{{0, -0.5, 0}, {0, 0.5, 0}, 0.4F}, poses.back()));
  }
  poses.resize(moving_count);

  const auto run_frames = [&](int frame_count) {
    std::size_t event_count = 0;
    for (int frame = 0; frame < frame_count; ++frame) {
      for (std::size_t i = 0; i < moving_count; ++i) {
        const Point next = poses[i].position + velocities[i];
        if (std::max({std::abs(next.x), std::abs(next.y), std::abs(next.z)}) > spread)
          velocities[i] = -velocities[i];
        poses[i].position = poses[i].position + velocities[i];
      }
      world.move(ids, poses);
      world.set_motion(ids[frame % moving_count], {velocities[0]});
      const Touches touches = world.detect();
      event_count += touches.began.size() + touches.ended.size();
      world.candidate_pairs();
    }
    return event_count;
  };
  run_frames(100);
  const std::size_t before = support::allocation_count();
  const std::size_t event_count = run_frames(100);
  EXPECT_EQ(support::allocation_count(), before) << count << " bodies";
  EXPECT_GT(event_count, 100U);
}

TEST(WorldMoves, MoveAndDetectDoNotAllocateInTheSteadyState) {
  expect_steady_frames_not_to_allocate(World(), 100, 100);
  expect_steady_frames_not_to_allocate(World(), 1000, 100);  // Few moves take another path.
  WatchedJobs jobs;
  expect_steady_frames_not_to_allocate(World(jobs), 1100, 1100);
}

}  // namespace
}  // namespace world_tests
