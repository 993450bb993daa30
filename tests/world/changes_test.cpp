// Changes of shape and pose, animated bodies, and clones.
#include <array>
#include <nestbox/math.hpp>

#include "core/digest.hpp"
#include "fixtures.hpp"

namespace world_tests {
namespace {

Matrix4 shifted_by(const Vec3& v) { return {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, v.x, v.y, v.z, 1}; }

const AnimatedModel& puppet() {
  static const Part parts[] = {Sphere{{}, 0.5F}, Box{{}, {0.5F, 0.5F, 0.5F}}};
  static const std::uint32_t bones[] = {0, 1};
  static const AnimatedModel model = *AnimatedModel::from_parts(parts, bones);
  return model;
}

const AnimatedModel& jelly() {
  static const AnimatedModel model = *AnimatedModel::from_mesh(support::cube());
  return model;
}

bool set_corners(World& world, BodyId id, const Mesh& mesh) {
  return world.set_vertices(id, {mesh.vertices.data(), mesh.vertices.size(), sizeof(Vec3)});
}

// Returns `use(shape)` for a shape of a random kind, off its own origin.
template <class Use>
auto with_any_shape(Random& random, const Use& use) {
  switch (random.integer(0, 7)) {
    case 0: return use(random.sphere(1));
    case 1: return use(random.capsule(1));
    case 2: return use(random.box(1));
    case 3: return use(dart());
    case 4: return use(cross());
    case 5: return use(heap());
    case 6: return use(puppet());
    default: return use(jelly());
  }
}

Point pivot_of(const Shape& shape) {
  if (const auto* sphere = shape.get_if<Sphere>()) return sphere->center;
  if (const auto* capsule = shape.get_if<Capsule>())
    return capsule->a + (capsule->b - capsule->a) * 0.5F;
  if (const auto* box = shape.get_if<Box>()) return box->center;
  return shape.get_if<Instance>()->transform().position;
}

TEST(WorldNextPose, EveryPointOfAnyShapeEndsWhereThePoseHasIt) {
  Random random(1);
  for (int i = 0; i < 300; ++i) {
    World world;
    const Transform start = random.pose();
    Transform end = random.pose();
    const BodyId id =
        with_any_shape(random, [&](const auto& shape) { return world.add(shape, start); });
    ASSERT_TRUE(world.set_next_pose(id, end));
    EXPECT_EQ(world.transform(id), start);
    end.scale = start.scale;
    const Point pivot = pivot_of(world.shape(id).value_or(Sphere{})), own = random.vector(-1, 1);
    const Transform carrier = advance({pivot}, world.motion(id).value_or(Motion{}), 1);
    EXPECT_LT(math::length(math::to_world(carrier, math::to_world(start, own) - pivot) -
                           math::to_world(end, own)),
              1e-5);
  }
}

TEST(WorldNextPose, ALimbReachesWhatIsAtItsEndPose) {
  World world;
  const BodyId limb = world.add(Capsule{{2, 0, 0}, {3, 0, 0}, 0.1F});
  const Transform raised{{}, math::rotation_about({0, 0, 1}, std::numbers::pi_v<float> / 2)};
  ASSERT_TRUE(world.set_next_pose(limb, raised));
  EXPECT_GT(world.sweep(Sphere{{0, 3.1, 0}, 0.05F}, {}).value_or(BodyHit{}).t, 0.95);
  EXPECT_FALSE(world.sweep(Sphere{{0, 3.2, 0}, 0.05F}, {}));

  const Vec3 translation = world.motion(limb).value_or(Motion{}).translation;
  EXPECT_FALSE(world.set_next_pose(limb, {.rotation = {0, 0, 0, 0}}));
  EXPECT_FALSE(world.set_next_pose({}, raised));
  EXPECT_EQ(world.motion(limb).value_or(Motion{}).translation, translation);
}

TEST(WorldShapes, ABodyKeepsItsIdPoseMotionAndTouches) {
  World world;
  const Transform pose{{0, 1, 0}, {}, {1, 2, 1}};
  const BodyId floor = world.add(Box{{0, -1, 0}, {9, 1, 9}});
  const BodyId player = world.add(Sphere{{}, 1}, pose, {.user_data = 5, .group = 3});
  world.set_motion(player, {{20, 0, 0}});
  EXPECT_EQ(world.detect().began.size(), 1U);

  ASSERT_TRUE(world.set_shape(player, Box{{}, {1, 1, 1}, {0, 0, 1, 9}}));
  const Touches touches = world.detect();
  EXPECT_EQ(copy_of(touches.touching), (Pairs{{floor, player}}));
  EXPECT_TRUE(touches.began.empty() && touches.ended.empty());
  EXPECT_EQ(world.transform(player), pose);
  EXPECT_EQ(world.options(player).value_or(BodyOptions{}).group, 3U);
  EXPECT_EQ(body_of(world.sweep(Sphere{{20, 1, 0}, 0.1F}, {})), player);

  ASSERT_TRUE(world.set_shape(player, Sphere{{}, 0.1F}));
  EXPECT_EQ(copy_of(world.detect().ended), (Pairs{{floor, player}}));
  ASSERT_TRUE(world.set_shape(player, Sphere{{}, -1}));
  EXPECT_FALSE(world.raycast({{0, 1, 5}, {0, 0, -1}}));
  world.remove(player);
  EXPECT_FALSE(world.set_shape(player, dart()));
}

TEST(WorldBodies, AreListedInOrder) {
  World world;
  world.reserve(4);
  const BodyId a = world.add(dart()), b = world.add(dart()), c = world.add(dart());
  world.remove(b);
  std::array<BodyId, 3> ids{};
  EXPECT_EQ(world.bodies(ids), 2U);
  EXPECT_EQ(ids, (std::array{a, c, BodyId{}}));
  const BodyId d = world.add(dart());
  EXPECT_EQ(world.bodies(std::span(ids).first(2)), 3U);
  EXPECT_EQ(ids, (std::array{a, d, BodyId{}}));
}

TEST(WorldAnimation, EachBodyHasItsOwnPoseAndItsBoundsFollow) {
  World world;
  const BodyId first = world.add(puppet()), second = world.add(puppet(), {{0, 0, 9}});
  const BodyId rock = world.add(Sphere{{30, 0, 0}, 1});
  const Shape early = world.shape(first).value_or(Point{});
  for (int i = 0; i < 100; ++i) world.add(dart(), {{0, -50, 0}}, {.collides_with = 0});
  EXPECT_TRUE(world.detect().touching.empty());

  const std::array bones{shifted_by({}), shifted_by({30, 1, 0})};
  ASSERT_TRUE(world.set_bones(first, bones));
  EXPECT_TRUE(contains(early, {30, 1, 0}));
  const BodyHit hit = world.raycast({{30, 5, 0}, {0, -1, 0}}).value_or(BodyHit{});
  EXPECT_TRUE(hit.body == first && hit.part == 1);
  EXPECT_FALSE(world.raycast({{30, 5, 9}, {0, -1, 0}}));
  EXPECT_EQ(copy_of(world.detect().began), (Pairs{{first, rock}}));

  EXPECT_FALSE(world.set_bones(first, std::span(bones).first(1)));
  EXPECT_FALSE(world.set_bones(rock, bones) || world.set_bones({}, bones));
  EXPECT_FALSE(set_corners(world, second, support::cube()));
  ASSERT_TRUE(world.set_bones(first, std::array<Matrix4, 2>{}));
  EXPECT_EQ(copy_of(world.detect().ended), (Pairs{{first, rock}}));
  EXPECT_FALSE(world.raycast({{0, 5, 0}, {0, -1, 0}, 10}));

  ASSERT_TRUE(world.set_shape(rock, jelly()));
  ASSERT_TRUE(set_corners(world, rock, support::cuboid({50, 0, 0}, {60, 1, 1})));
  EXPECT_EQ(world.overlaps(Point{55, 0.5, 0.5}, {}), 1U);
}

TEST(WorldAnimation, ARayHitsTheFirstOfACrowdWhateverItsSize) {
  Random random(7);
  for (const int count : {5, 64, 256, 300}) {
    World original;
    std::vector<BodyId> ids(count);
    for (BodyId& id : ids) id = original.add(puppet());
    for (int tick = 0; tick < 2; ++tick) {
      for (const BodyId id : ids) {
        original.move(id, {random.vector(-15, 15), random.rotation()});
        const std::array bones{shifted_by(random.vector(-1, 1)), shifted_by(random.vector(-1, 1))};
        ASSERT_TRUE(original.set_bones(id, bones));
      }
    }
    original.remove(ids.back());
    ids.pop_back();
    const World world = original.clone();
    original = World();

    std::vector<Shape> shapes;
    shapes.reserve(ids.size());
    for (const BodyId id : ids) shapes.push_back(world.shape(id).value_or(Point{}));
    int hit_count = 0;
    for (int i = 0; i < 100; ++i) {
      const Point eye = random.vector(-20, 20);
      const Point target = shapes[i % shapes.size()].get_if<Instance>()->transform().position;
      const Ray ray{eye, target - eye, i % 4 == 0 ? 0.9F : infinity};
      std::pair<float, BodyId> first{infinity, {}};
      for (std::size_t k = 0; k < ids.size(); ++k)
        if (const auto hit = raycast(ray, shapes[k])) first = std::min(first, {hit->t, ids[k]});
      const auto hit = world.raycast(ray);
      ASSERT_EQ(hit ? std::pair(hit->t, hit->body) : std::pair(infinity, BodyId{}), first);
      ASSERT_EQ(world.raycast_any(ray), hit.has_value());
      hit_count += hit ? 1 : 0;
    }
    EXPECT_GT(hit_count, 10);
  }
}

TEST(WorldLists, SweepAllAndRaycastThroughListWhatEachBodyGives) {
  Random random(2);
  World world;
  std::vector<BodyId> ids(80);
  for (BodyId& id : ids) {
    id =
        with_any_shape(random, [&](const auto& shape) { return world.add(shape, random.pose(6)); });
    if (random.one_in(3)) world.set_next_pose(id, random.rigid_pose(6));
  }
  std::size_t total = 0;
  for (int i = 0; i < 200; ++i) {
    const Sphere mover = random.sphere(6);
    const Motion motion{random.vector(-9, 9)};
    const Ray ray{mover.center, motion.translation, 1};
    std::vector<BodyHit> hits;
    std::vector<std::tuple<float, BodyId, float>> stretches;
    for (const BodyId id : ids) {
      const Shape body = world.shape(id).value_or(Point{});
      if (const auto hit = sweep(mover, motion, body, world.motion(id).value_or(Motion{})))
        hits.push_back({*hit, id});
      std::array<Passage, 8> own;
      for (const Passage& passage : std::span(own).first(raycast_through(ray, body, own)))
        stretches.emplace_back(passage.in.t, id, passage.out.t);
    }
    std::ranges::stable_sort(hits, {}, &BodyHit::t);
    std::ranges::sort(stretches);
    std::array<BodyHit, 3> first_hits;
    std::array<BodyPassage, 3> passages;
    ASSERT_EQ(world.sweep_all(mover, motion, first_hits), hits.size());
    ASSERT_EQ(world.raycast_through(ray, passages), stretches.size());
    for (std::size_t k = 0; k < std::min(hits.size(), first_hits.size()); ++k)
      EXPECT_EQ(first_hits[k], hits[k]);
    for (std::size_t k = 0; k < std::min(stretches.size(), passages.size()); ++k)
      EXPECT_EQ(std::tuple(passages[k].in.t, passages[k].body, passages[k].out.t), stretches[k]);
    total += std::min(hits.size(), stretches.size());
  }
  EXPECT_GT(total, 60U);
}

void change_at_random(World& world, Random& random, core_test::Digest& digest) {
  std::vector<BodyId> ids(world.size());
  world.bodies(ids);
  const BodyId id = ids.empty() ? BodyId{} : ids[random.bits() % ids.size()];
  const Transform pose = random.pose(5);
  const BodyOptions options{.user_data = random.bits(),
                            .group = static_cast<std::uint32_t>(random.integer(0, 5))};
  const std::array bones{shifted_by(random.vector(-2, 2)), shifted_by(random.vector(-2, 2))};
  switch (random.integer(ids.size() < 60 ? 0 : 1, 9)) {
    case 0:
    case 1:
      return digest.add(with_any_shape(
          random, [&](const auto& shape) { return world.add(shape, pose, options); }));
    case 2: return digest.add(world.remove(id));
    case 3:
      return digest.add(
          with_any_shape(random, [&](const auto& shape) { return world.set_shape(id, shape); }));
    case 4: return digest.add(world.set_next_pose(id, pose));
    case 5: return digest.add(world.set_options(id, options));
    case 6: return digest.add(world.set_bones(id, bones));
    case 7:
      return digest.add(
          set_corners(world, id, support::resized(support::cube(), random.number(0.2F, 2))));
    default: return digest.add(world.move(id, pose));
  }
}

void ask_at_random(World& world, Random& random, core_test::Digest& digest) {
  const Capsule shape = random.capsule(5);
  const Vec3 way = random.vector(-2, 2);
  std::array<BodyContact, 4> found;
  switch (random.integer(0, 9)) {
    case 0: return digest.record(world.sweep(shape, {way}));
    case 1: return digest.record(world.closest(shape));
    case 2: return digest.record(world.contacts(shape, found, 0.1F), found);
    case 3: return digest.add(world.candidate_pairs());
    case 4: {
      const Touches touches = world.detect();
      for (const BodyPair& pair : touches.ended) digest.add(world.user_data(pair.a).value_or(0));
      return digest.add_all(touches.touching, touches.began, touches.ended);
    }
    default: return digest.record(world.raycast({shape.a, way}));
  }
}

// A hash of every answer and event.
std::uint64_t play(World& world, std::uint64_t seed) {
  Random random(seed);
  core_test::Digest digest;
  for (int step = 0; step < 200; ++step) {
    change_at_random(world, random, digest);
    ask_at_random(world, random, digest);
  }
  EXPECT_GT(digest.finds, 0);
  return digest.hash;
}

TEST(WorldClone, GivesTheSameBitsAndEventsAfterItsOriginalHasGoneOn) {
  World world, never_cloned;
  for (std::uint64_t round = 0; round < 15; ++round) {
    World saved = world.clone();
    const std::uint64_t expected = play(never_cloned, round);
    ASSERT_EQ(play(world, round), expected);
    world = std::move(saved);  // A rollback.
    ASSERT_EQ(play(world, round), expected);
  }
  EXPECT_GT(world.size(), 40U);
}

}  // namespace
}  // namespace world_tests
