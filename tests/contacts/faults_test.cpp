// Contacts, distances and sweeps that are easy to get wrong, with answers worked out on paper.
#include "contacts/movers.hpp"

namespace contacts_test {
namespace {

TEST(HardCases, AMeshThatRestsOnASlopingSheetCanLeaveIt) {
  const Model ramp = support::hollow(sheet(16, 10.4F, 0.17F, 0.11F));
  const Point resting{0.33470225228337114, 0.96271423787655319, -0.96530618419397651};
  EXPECT_FALSE(sweep(a_crate({0.4F, 0.9F, 0.4F}).at(resting), {{0, 1, 0}}, ramp.at({})));
}

TEST(HardCases, ATinySphereIsFreeWhereAGlancingSweepStoppedIt) {
  const Model ground = support::hollow(sheet(1, 100, 0.25F));
  Random random(1);
  for (int shot = 0; shot < 5000; ++shot) {
    const float x = random.number(-50, 50), ahead = random.number(-20, 20),
                up = random.number(0.1F, 0.5F);
    Sphere bullet{{x, x / 4.0 + up, random.number(-50, 50)}, 0.001F};
    const Vec3 step{ahead, ahead / 4 - 2 * up, random.number(-20, 20)};
    bullet.center = bullet.center + step * sweep(bullet, {step}, ground.at({})).value().t;
    ASSERT_FALSE(sweep(bullet, {{0, 1, 0}}, ground.at({}))) << shot;
    ASSERT_LT(closest(bullet, ground.at({})).value().distance, 1e-5);
  }
}

TEST(HardCases, ABoxJustIntoACornerIsNotThrown) {
  const Model corner = support::hollow({{{0.4F, 0.89F, 2},
                                         {-0.9F, 0.99F, -2},
                                         {0.4F, 0.89F, -2},
                                         {0.4F, 1.6F, -0.34F},
                                         {-0.9F, 1.8F, -0.36F},
                                         {-0.9F, -6, -0.36F},
                                         {0.4F, -6, -0.341F}},
                                        {{0, 1, 2}, {3, 4, 5}, {3, 5, 6}}});
  const Mover box = a_box({0.35F, 0.9F, 0.35F});
  ASSERT_FALSE(overlaps(box.at({0, -0.012, 0.012}), corner.at({})));
  EXPECT_LE(contact(box.at({}), corner.at({})).value().depth, 0.017);
  EXPECT_LE(length(push_out(box.at({}), corner.at({})).value()), 0.017);
}

TEST(HardCases, ASphereInABlockWithNoBottomIsFreed) {
  const Model block = support::solid(without_side(support::cuboid({-2, -1, -2}, {2, 1, 2}), 2));
  Sphere sphere{{-1.83093, -0.917612, 0.978429}, 0.2F};
  EXPECT_TRUE(
      is_free(Sphere{sphere.center + push_out(sphere, block.at({})).value(), 0.2F}, block.at({})));
  for (int push = 0; push < 4 && !is_free(sphere, block.at({})); ++push) {
    const Contact found = contact(sphere, block.at({})).value();
    sphere.center = sphere.center + found.normal * found.depth;
  }
  EXPECT_TRUE(is_free(sphere, block.at({})));
}

TEST(HardCases, ConvexMeshesHaveADepthWithinTheSkin) {
  const Mover cube = a_crate({0.5F, 0.5F, 0.5F});
  const Contact found = contact(cube.at({0, 1 - 3e-5, 0}), cube.at({})).value();
  EXPECT_NEAR(found.depth, 3e-5, 1e-10);
  EXPECT_EQ(found.normal, Vec3(0, 1, 0));
}

TEST(HardCases, ATwinAtTheSamePoseIsPushedOut) {
  for (const Mesh& mesh : {support::sphere_mesh(32), support::torus(32)}) {
    const Mover twin = a_mesh(mesh, 1);
    const Contact found = contact(twin.at({}), twin.at({})).value();
    EXPECT_TRUE(is_free(twin.at(found.normal * found.depth), twin.at({})));
    EXPECT_LE(found.depth, 2.001);
    EXPECT_TRUE(is_free(twin.at(push_out(twin.at({}), twin.at({})).value()), twin.at({})));
  }
}

TEST(HardCases, TheContactsOfAHollowTwinFillTheListAndHoldTheDeepest) {
  const Model ball = support::hollow(support::sphere_mesh(32));
  const Instance twin = ball.at({});
  std::array<Contact, 128> found;
  const std::size_t count = contacts(twin, twin, found);
  EXPECT_GE(count, 32);
  EXPECT_LE(count, found.size());
  EXPECT_NEAR(found[0].depth, contact(twin, twin).value().depth, 1e-5);
}

TEST(HardCases, ABoxAmongHundredsOfOpenPlanksIsPushedOut) {
  Random random(1);
  Mesh planks;
  for (int i = 0; i < 800; ++i) {
    const Vec3 center{random.number(-0.5F, 0.5F), random.number(-0.2F, 0.2F),
                      random.number(-0.2F, 0.2F)};
    const Vec3 half = std::array<Vec3, 3>{
        {{0.15F, 0.01F, 0.02F}, {0.01F, 0.15F, 0.02F}, {0.02F, 0.01F, 0.15F}}}[i % 3];
    planks = support::joined(std::move(planks),
                             without_side(support::cuboid(center - half, center + half), 5));
  }
  const Model heap = support::solid(planks);
  for (int i = 0; i < 40; ++i) {
    const Mover box = a_box({0.1F, 0.1F, 0.1F}, random.rotation());
    const Point place = random.vector(-0.2F, 0.2F);
    const Vec3 push = push_out(box.at(place), heap.at({})).value();
    EXPECT_TRUE(is_free(box.at(place + push), heap.at({})));
    EXPECT_LT(length(push), 0.9);
  }
}

TEST(HardCases, TheNearestPointFromAfarIsOnTheNearFace) {
  const Mover cube = a_crate({10, 10, 10});
  for (const double distance : {1e4, 1e5, 1e6}) {
    const Closest found = closest(Sphere{{distance, 1, 2}, 1}, cube.at({})).value();
    EXPECT_FLOAT_EQ(found.distance, distance - 11);
    EXPECT_LT(length(found.on_b - Point{10, 1, 2}), 1e-3) << distance;
  }
}

}  // namespace
}  // namespace contacts_test
