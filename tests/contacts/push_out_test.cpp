#include <numbers>

#include "contacts/movers.hpp"

namespace contacts_test {
namespace {

void expect_near(const Vec3& found, const Vec3& expected, double error) {
  EXPECT_LE(length(found - expected), error) << found.x << ' ' << found.y << ' ' << found.z;
}

TEST(PushOut, IsNothingApartAndZeroAtATouch) {
  const Model floor = support::hollow(sheet(4, 2));
  for (const Mover& mover :
       {a_sphere(0.5F), a_box({0.5F, 0.5F, 0.5F}), a_crate({0.5F, 0.5F, 0.5F})}) {
    EXPECT_FALSE(push_out(mover.at({0, 0.6, 0}), floor.at({})));
    EXPECT_EQ(push_out(mover.at({0, 0.5, 0}), floor.at({})), Vec3{});
    expect_near(push_out(mover.at({0, 0.4, 0}), floor.at({})).value(), {0, 0.1F, 0}, 1e-7);
    expect_near(push_out(floor.at({}), mover.at({0, 0.4, 0})).value(), {0, -0.1F, 0}, 1e-7);
  }
  EXPECT_FALSE(push_out(Sphere{{}, -1}, floor.at({})));
}

TEST(PushOut, TakesASphereSidewaysFromBetweenTwoPoles) {
  const std::vector<Box> poles{{{-0.4, 0, 0}, {0.1F, 1, 0.1F}}, {{0.4, 0, 0}, {0.1F, 1, 0.1F}}};
  const Model model = support::box_model(poles);
  World world;
  for (const Box& pole : poles) world.add(pole);
  const Sphere sphere{{0.01, 0, 0.05}, 0.4F};
  // It ends on the inner edges of both, where 0.3^2 + (z - 0.1)^2 = 0.4^2.
  const Vec3 expected{-0.01F, 0, 0.05F + std::sqrt(0.07F)};
  expect_near(push_out(sphere, model.at({})).value(), expected, 2e-3);
  expect_near(world.push_out(sphere).value(), expected, 2e-3);
}

TEST(PushOut, TakesASphereBackOutOfAWedge) {
  for (const double degrees : {90, 45, 15, 5}) {
    const double half = degrees * std::numbers::pi / 360;
    const auto x = static_cast<float>(20 * std::cos(half)),
               y = static_cast<float>(20 * std::sin(half));
    const Model wedge =
        support::hollow({{{0, 0, -9}, {0, 0, 9}, {x, y, 0}, {x, -y, 0}}, {{0, 1, 2}, {1, 0, 3}}});
    const Sphere sphere{{0.5 / std::sin(half) - 0.1, 0, 0}, 0.5F};
    expect_near(push_out(sphere, wedge.at({})).value(), {0.1F, 0, 0}, 1e-5);
  }
}

TEST(PushOut, LiftsACubeOffTheSeamOfTwoBodies) {
  World world;
  for (const double x : {-2, 2}) world.add(Box{{x, -0.1, 0}, {2, 0.1F, 2}});
  for (const Mover& cube : {a_box({0.5F, 0.5F, 0.5F}), a_crate({0.5F, 0.5F, 0.5F})}) {
    expect_near(world.push_out(cube.at({-0.495, 0.48, 0})).value(), {0, 0.02F, 0}, 1e-7);
  }
}

TEST(PushOut, LiftsAFlatShapeOutOfTheSeamOfSmallerBodies) {
  World world;
  for (const double x : {-0.5, 0.5}) world.add(Box{{x, -0.5, 0}, {0.5F, 0.5F, 0.5F}});
  expect_near(world.push_out(Box{{0, 0.9, 0}, {0, 1, 0.25F}}).value(), {0, 0.1F, 0}, 2e-4);
}

TEST(PushOut, IsTheLeastBetweenConvexMeshesInAWorld) {
  World world;
  world.add(support::solid(support::cube()));
  expect_near(world.push_out(a_crate({1, 1, 1}).at({1.5, 0, 0})).value(), {0.5F, 0, 0}, 1e-6);
}

TEST(PushOut, SeesOnlyTheBodiesThatPassTheFilter) {
  World world;
  const BodyId floor = world.add(Box{{0, -1, 0}, {9, 1, 9}});
  world.add(Box{{2, 0, 0}, {1, 9, 9}}, {}, {.layers = 2});
  const Sphere sphere{{0.7, 0.4, 0}, 0.5F};
  expect_near(world.push_out(sphere).value(), {-0.2F, 0.1F, 0}, 1e-6);
  expect_near(world.push_out(sphere, {.layers = 1}).value(), {0, 0.1F, 0}, 1e-6);
  expect_near(world.push_out(sphere, {.ignore = floor}).value(), {-0.2F, 0, 0}, 1e-6);
  EXPECT_FALSE(world.push_out(sphere, {.layers = 4}));
}

TEST(PushOut, FreesAnyShapeFromAHeapOfBodiesFarFromTheOrigin) {
  Random random(3);
  const Point middle{1e9, -2e8, 5};
  const Model ring = support::solid(support::torus());
  World world;
  for (int i = 0; i < 12; ++i) {
    world.add(ring, random.pose(3, middle));
    world.add(random.box(3, middle)), world.add(random.sphere(3, middle)),
        world.add(random.capsule(3, middle));
  }
  const Mover ring_mover = a_mesh(support::resized(support::torus(6), 0.3F), 0.4F);
  int pushes = 0;
  for (int i = 0; i < trials(600); ++i) {
    const Mover mover =
        i % 8 == 0 ? ring_mover : random_mover(random, i % 8 == 1 ? 0 : random.magnitude(-8, 0));
    const Point place = middle + random.vector(-3, 3);
    const auto push = world.push_out(mover.at(place));
    ASSERT_EQ(push.has_value(), world.overlaps(mover.at(place), {}) > 0);
    if (!push) continue;
    ++pushes;
    ASSERT_TRUE(is_free(mover.at(place + *push), world)) << i;
  }
  EXPECT_GT(pushes, 100);
}

TEST(PushOut, FreesAShapeAndUndoesAStepOnGeneratedModels) {
  Random random(2);
  Mesh blocks;
  for (int i = 0; i < 30; ++i) {
    const Vec3 center = random.vector(-1, 1), half = random.vector(0.05F, 0.4F);
    blocks = support::joined(std::move(blocks), support::cuboid(center - half, center + half));
  }
  const Transform pose{{3, 4, 5}, random.rotation(), {1, -1.5F, 0.7F}};
  int number = 0;
  for (const Model& model :
       {support::solid(support::torus(24)), support::hollow(support::torus(24)),
        support::solid(blocks), support::hollow(support::terrain(24, 0.3F)),
        support::hollow(support::soup(random, 300)),
        support::box_model(support::box_soup(random, 64)),
        support::part_model(support::part_soup(random, 64)),
        support::part_model({support::random_hull(random, 40, {}, {1, 0.7F, 0.4F}),
                             support::random_hull(random, 40, {0.5F, 0, 0}, {0.4F, 1, 0.7F})})}) {
    SCOPED_TRACE(number++);
    expect_short_pushes(model.at(pose), trials(300));
  }
}

}  // namespace
}  // namespace contacts_test
