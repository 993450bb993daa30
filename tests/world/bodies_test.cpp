#include <unordered_set>

#include "fixtures.hpp"

namespace world_tests {
namespace {

constexpr Sphere unit_ball{{}, 1};

TEST(WorldBodies, ARemovedBodyEndsItsPairsAndItsSlotStartsAfresh) {
  World world;
  const BodyId a = world.add(unit_ball);
  const BodyId b = world.add(unit_ball, {{1, 0, 0}}, {.user_data = 7});
  EXPECT_EQ(copy_of(world.detect().began), (Pairs{{a, b}}));

  EXPECT_TRUE(world.remove(b));
  const BodyId d = world.add(unit_ball, {{100, 0, 0}}, {.user_data = 9});
  EXPECT_EQ(d.index, b.index);
  const Touches touches = world.detect();
  EXPECT_EQ(copy_of(touches.ended), (Pairs{{a, b}}));
  EXPECT_TRUE(touches.began.empty() && touches.touching.empty());
  EXPECT_EQ(world.user_data(b), 7U);
  EXPECT_EQ(world.user_data(d), 9U);

  EXPECT_TRUE(world.detect().ended.empty());
  EXPECT_FALSE(world.user_data(b));
}

TEST(WorldBodies, ABodyThatReplacesAnotherInPlaceBeginsANewPair) {
  World world;
  const BodyId a = world.add(unit_ball), b = world.add(unit_ball);
  world.detect();
  world.remove(b);
  const BodyId c = world.add(unit_ball);
  const Touches touches = world.detect();
  EXPECT_EQ(copy_of(touches.began), (Pairs{{a, c}}));
  EXPECT_EQ(copy_of(touches.ended), (Pairs{{a, b}}));
}

TEST(WorldBodies, AnIdThatNamesNoBodyChangesNothing) {
  World world;
  const BodyId removed = world.add(unit_ball), free = world.add(unit_ball);
  world.remove(removed);
  const BodyId kept = world.add(unit_ball);
  world.remove(free);
  for (const BodyId id :
       {removed, free, BodyId{}, BodyId{free.index, free.generation + 1}, BodyId{99, 1}}) {
    EXPECT_FALSE(world.remove(id) || world.move(id, {{5, 0, 0}}) || world.set_motion(id, {}) ||
                 world.set_options(id, {}));
    EXPECT_FALSE(world.shape(id) || world.transform(id) || world.motion(id) || world.options(id) ||
                 world.user_data(id));
  }
  EXPECT_EQ(world.size(), 1U);
  EXPECT_EQ(world.transform(kept), Transform{});
  EXPECT_EQ((std::unordered_set{removed, free, kept, kept}).size(), 3U);
}

TEST(WorldBodies, AnInvalidBodyHitsNothingUntilItIsValidAgain) {
  World world;
  const BodyId a = world.add(dart()), b = world.add(unit_ball, {{5, 0, 0}});
  const Ray ray{{-5, 0.2, 0.5}, {1, 0, 0}};
  for (const Transform& invalid :
       {Transform{.scale = {0, 0, 0}}, Transform{.scale = {1, NAN, 1}},
        Transform{.position = {0, NAN, 0}}, Transform{.position = {0, 0, infinity}},
        Transform{.rotation = {0, 0, 0, 0}}}) {
    world.move(a, invalid);
    EXPECT_EQ(body_of(world.raycast(ray)), b);
    world.move(a, {});
    EXPECT_EQ(body_of(world.raycast(ray)), a);
  }
}

TEST(WorldBodies, ARoundBodyWithUnequalScalesIsInvalid) {
  World world;
  const BodyId ball = world.add(unit_ball, {.scale = {1, 2, 1}});
  world.add(Capsule{{}, {0, 1, 0}, 1}, {.scale = {1, 1, 2}});
  world.add(Sphere{{}, -1}, {.scale = {-1, -1, -1}});
  const Ray ray{{-5, 0, 0}, {1, 0, 0}};
  EXPECT_FALSE(is_valid(world.shape(ball).value_or(unit_ball)));
  EXPECT_FALSE(world.raycast(ray));
  EXPECT_TRUE(world.candidate_pairs().empty());

  world.move(ball, {.scale = {-2, 2, 2}});
  EXPECT_FLOAT_EQ(world.raycast(ray).value_or(BodyHit{}).t, 3);
}

TEST(WorldBodies, ABoxBodyIsPosedAsAModelOfThatBoxIs) {
  Random random(1);
  int hit_count = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const Box box{random.vector(-1, 1), random.vector(0.1F, 1.5F),
                  random.one_in(4) ? Quat{} : random.rotation()};
    const auto sign = [&] { return random.one_in(2) ? 1.5F : -1.5F; };
    const Transform pose{random.vector(-1, 1), random.rotation(),
                         random.one_in(2) ? random.vector(-2, 2) : Vec3{sign(), sign(), sign()}};
    World world;
    world.add(box, pose);
    const Model model = *Model::from_boxes({&box, 1});
    const Point origin = random.vector(-9, 9);
    const Ray ray{origin, model.at(pose).bound().center + random.vector(-1, 1) - origin};

    const auto expected = raycast(ray, model.at(pose));
    EXPECT_NEAR(world.raycast(ray).value_or(BodyHit{{-1}}).t, expected.value_or(Hit{-1}).t, 1e-4);
    hit_count += expected ? 1 : 0;
  }
  EXPECT_GT(hit_count, 100);
}

TEST(WorldBodies, ARoundBodyIsScaledThenTurnedThenMoved) {
  World world;
  const Transform pose{{10, 0, 0}, {0, 0, 1, 1}, {2, 2, 2}};
  const BodyId ball = world.add(Sphere{{3, 0, 0}, 1}, pose);
  const BodyId rod = world.add(Capsule{{-3, 0, 0}, {-1, 0, 0}, 0.25F}, pose);
  std::array<BodyHit, 2> hits;
  ASSERT_EQ(world.raycast_all({{10, 20, 0}, {0, -1, 0}}, hits), 2U);
  EXPECT_EQ(std::pair(hits[0].body, hits[0].t), std::pair(ball, 12.0F));
  EXPECT_EQ(std::pair(hits[1].body, hits[1].t), std::pair(rod, 21.5F));
}

TEST(WorldBodies, TheWorldKeepsItsOwnCopyOfAModel) {
  World first;
  const Box box{{}, {1, 1, 1}};
  const BodyId id = first.add(*Model::from_boxes({&box, 1}));
  const World second = std::move(first);
  EXPECT_EQ(body_of(second.raycast({{-5, 0, 0}, {1, 0, 0}})), id);
}

TEST(WorldBodies, BothBodiesMustAgreeToPair) {
  World world;
  const BodyId a = world.add(unit_ball, {}, {.layers = 1, .collides_with = 2});
  const BodyId b = world.add(unit_ball, {}, {.layers = 2, .collides_with = 4});
  EXPECT_TRUE(world.detect().touching.empty());
  world.set_options(b, {.layers = 2, .collides_with = 1});
  EXPECT_EQ(copy_of(world.detect().began), (Pairs{{a, b}}));
}

TEST(WorldBodies, AHeapThatMayNotPairHidesNoPairThatMay) {
  World world;
  const BodyId first = world.add(unit_ball);
  for (int i = 0; i < 1600; ++i) world.add(unit_ball, {}, {.layers = 0});
  const BodyId last = world.add(unit_ball);
  EXPECT_EQ(copy_of(world.detect().touching), (Pairs{{first, last}}));
}

TEST(WorldBodies, ABatchTakesEmptyBracesForItsFilter) {
  World world;
  const BodyId id = world.add(unit_ball);
  const std::vector<nestbox::Ray> rays{{{-5, 0, 0}, {1, 0, 0}}};
  std::vector<std::optional<nestbox::BodyHit>> hits(1);
  world.raycast(rays, hits, {});
  EXPECT_EQ(body_of(hits[0]), id);
  world.sweep({}, {}, hits, {});
}

TEST(WorldBodies, CandidatesNeedOnlyTheirBoundsToTouchAndIgnoreMotion) {
  World world;
  const BodyId a = world.add(unit_ball), b = world.add(unit_ball, {{1.9, 1.9, 0}});
  world.set_motion(world.add(unit_ball, {{-5, 0, 0}}), {.translation = {5, 0, 0}});
  EXPECT_EQ(copy_of(world.candidate_pairs()), (Pairs{{a, b}}));
  EXPECT_TRUE(world.detect().touching.empty());
}

}  // namespace
}  // namespace world_tests
