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
  const MaskedFloatTraps masked;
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

TEST(WorldBodies, AZeroScaleRotationOrSizeDoesNotTrap) {
  World world;
  const Ray ray{{-5, 0, 0}, {1, 0, 0}};
  for (const Transform& invalid : {Transform{.scale = {}}, Transform{.scale = {1, 0, 1}},
                                   Transform{.rotation = {0, 0, 0, 0}}}) {
    for (const BodyId id :
         {world.add(dart(), invalid), world.add(unit_ball, invalid),
          world.add(Box{{}, {1, 1, 1}, {1, 2, 3, 4}}, invalid),
          world.add(Box{{}, {1, 1, 1}, {0, 0, 0, 0}}), world.add(Sphere{{}, -1})}) {
      world.set_motion(id, {{1, 0, 0}, {0, 1, 0}});
      EXPECT_FALSE(is_valid(world.shape(id).value_or(unit_ball)));
    }
  }
  EXPECT_FALSE(world.raycast(ray) || world.closest(Point{}));

  const Quat slant{1, 2, 3, 4};
  const std::array points{world.add(Sphere{}), world.add(Capsule{}), world.add(Box{}),
                          world.add(Box{{}, {}, slant}, {.scale = {1, 2, 3}}),
                          world.add(Box{{}, {1, 0, 0}, slant}, {.scale = {1, 2, 3}})};
  for (const BodyId id : points) world.set_motion(id, {.rotation = {0, 1, 0}});
  EXPECT_EQ(world.detect().touching.size(), 10U);
  EXPECT_EQ(world.raycast_all(ray, {}), points.size());
  EXPECT_TRUE(world.raycast({{}, {}}));
  for (const Shape& shape : std::array<Shape, 4>{Point{}, Sphere{}, Capsule{}, Box{}}) {
    EXPECT_EQ(world.overlaps(shape, {}), points.size());
    EXPECT_EQ(world.closest(shape).value_or(BodyClosest{}).body, points[0]);
  }
}

TEST(WorldBodies, ARoundBodyStaysRoundAndTakesTheLargestScale) {
  World world;
  const Transform pose{{10, 0, 0}, {0, 0, 1, 1}, {2, -3, 0.5F}};
  const Shape ball = world.shape(world.add(Sphere{{1, 1, 2}, 1}, pose)).value_or(Point{});
  ASSERT_TRUE(ball.get_if<Sphere>());
  EXPECT_EQ(ball.get_if<Sphere>()->center, (Point{13, 2, 1}));
  EXPECT_EQ(ball.get_if<Sphere>()->radius, 3);

  const BodyId id = world.add(Capsule{{0, 0, 40}, {0, 4, 40}, 0.5F}, pose);
  const Shape rod = world.shape(id).value_or(Point{});
  ASSERT_TRUE(rod.get_if<Capsule>());
  EXPECT_EQ(rod.get_if<Capsule>()->a, (Point{10, 0, 20}));
  EXPECT_EQ(rod.get_if<Capsule>()->b, (Point{22, 0, 20}));
  EXPECT_EQ(world.raycast({{15, 0, 30}, {0, 0, -1}}).value_or(BodyHit{}).t, 8.5F);
}

TEST(WorldBodies, ABodyTooLargeForItsTypeDoesNotVanish) {
  World world;
  world.add(Sphere{{}, 1e30F}, {.scale = {1e20F, 1, 1}});
  world.add(Box{{}, {1e30F, 1, 1}}, {.scale = {1e20F, 1, 1}});
  world.add(Box{{}, {1e20F, 1e20F, 1e20F}, {1, 2, 3, 4}}, {.scale = {1, 2, 3}});
  EXPECT_EQ(world.overlaps(Point{1e19, 0, 0}, {}), 3U);
}

// In float, or as a tool prints it.
std::array<float, 16> matrix_of(const Quat& rotation, const Vec3& scale, bool has_six_decimals) {
  const double x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
  const double k = 2 / (x * x + y * y + z * z + w * w);
  const double columns[3][3] = {
      {1 - k * (y * y + z * z), k * (x * y + z * w), k * (x * z - y * w)},
      {k * (x * y - z * w), 1 - k * (x * x + z * z), k * (y * z + x * w)},
      {k * (x * z + y * w), k * (y * z - x * w), 1 - k * (x * x + y * y)}};
  std::array<float, 16> matrix{};
  matrix[15] = 1;
  for (int i = 0; i < 9; ++i) {
    const double value = columns[i / 3][i % 3] * std::array{scale.x, scale.y, scale.z}[i / 3];
    matrix[i + i / 3] =
        static_cast<float>(has_six_decimals ? std::round(value * 1e6) / 1e6 : value);
  }
  return matrix;
}

TEST(WorldBodies, ARoundedMatrixLosesNoSphereAndLeavesABoxABox) {
  Random random(1);
  World world;
  const BodyId ball = world.add(unit_ball);
  const BodyId box = world.add(Box{{9, 0, 0}, {1, 2, 3}, {1, 2, 3, 4}}, {}, {.layers = 2});
  for (int trial = 0; trial < 6000; ++trial) {
    const float size = std::array{1.0F, 0.01F, 37.5F}[trial % 3];
    const Vec3 scale{size, random.one_in(4) ? -size : size, size};
    const auto pose =
        transform_from_matrix(matrix_of(random.rotation(), scale, trial % 2 == 0).data());
    ASSERT_TRUE(pose) << pose.error().message;
    world.move(ball, *pose);
    world.move(box, *pose);
    const auto hit = world.raycast({{0, 2 * size, 0}, {0, -size, 0}}, {.layers = 1});
    ASSERT_NEAR(hit.value_or(BodyHit{}).t, 1, 1e-4);
    ASSERT_TRUE(world.shape(box).value_or(Point{}).get_if<Box>() != nullptr) << trial;
  }
}

TEST(WorldBodies, AMatrixKeepsScalesThatReallyDiffer) {
  for (const Vec3& scale :
       {Vec3{1, 1.0003F, 1}, Vec3{1e-9F, 1e-9F, 1.0004e-9F}, Vec3{2, 2.0001F, 5}})
    EXPECT_EQ(transform_from_matrix(matrix_of({}, scale, false).data())->scale, scale);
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
