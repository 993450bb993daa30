// Small inputs that collision libraries are known to get wrong, with answers worked out on paper.
#include <gtest/gtest.h>

#include <numbers>

#include "pairs/specimens.hpp"

namespace pairs {
namespace {

using nestbox::Sphere;

TEST(PairCases, ASphereStaysRoundAgainstAStretchedModel) {
  for (Specimen cube : box_forms()) {
    (cube.model ? cube.pose.scale : cube.half_size) = {4, 1, 1};
    const Sphere beyond{{5, 0, 0}, 0.9F}, above{{0, 1.8, 0}, 0.9F};
    EXPECT_FALSE(overlaps(beyond, cube.shape()));
    EXPECT_NEAR(closest(beyond, cube.shape()).value().distance, 0.1, 1e-7);
    EXPECT_TRUE(overlaps(above, cube.shape()));
    EXPECT_NEAR(contact(above, cube.shape()).value().depth, 0.1, 1e-7);
    EXPECT_LT(distance(contact(above, cube.shape()).value().normal, {0, 1, 0}), 1e-7);
  }
}

TEST(PairCases, CubesWithAParallelAxisOverlap) {
  for (const Specimen& a : box_forms()) {
    for (const Specimen& b : box_forms()) {
      EXPECT_TRUE(
          overlaps(a.at({}, {1, 1, 3, 3}).shape(), b.at({1.5, 0, 0}, {3, 1, 9, 3}).shape()));
    }
  }
}

TEST(PairCases, TrianglesInOnePlaneAreToldApart) {
  const auto triangle = [](float corner, float leg) {
    return a_surface(
        {{{corner, corner, 0}, {corner + leg, corner, 0}, {corner, corner + leg, 0}}, {{0, 1, 2}}});
  };
  const Specimen large = triangle(0, 4), beside = triangle(3, 2), within = triangle(1, 1);
  EXPECT_FALSE(overlaps(large.shape(), beside.shape()));
  EXPECT_FALSE(overlaps(beside.shape(), large.shape()));
  EXPECT_NEAR(closest(large.shape(), beside.shape()).value().distance, std::numbers::sqrt2, 1e-7);
  EXPECT_NEAR(closest(beside.shape(), large.shape()).value().distance, std::numbers::sqrt2, 1e-7);
  EXPECT_TRUE(overlaps(large.shape(), within.shape()));
  EXPECT_TRUE(overlaps(within.shape(), large.shape()));
}

TEST(PairCases, ACubeWhollyInsideAnotherOverlapsIt) {
  for (const Specimen& large : box_forms()) {
    for (Specimen small : box_forms()) {
      (small.model ? small.pose.scale : small.half_size) = {0.1F, 0.1F, 0.1F};
      EXPECT_TRUE(overlaps(large.shape(), small.shape()));
      EXPECT_TRUE(overlaps(small.shape(), large.shape()));
      EXPECT_EQ(closest(small.shape(), large.shape()).value().distance, 0);
      EXPECT_NEAR(contact(small.shape(), large.shape()).value().depth, 1.1, 1e-6);
    }
  }
}

TEST(PairCases, AContactAtASeamPushesUpAndNotThroughTheBuriedFace) {
  const Specimen boxes = a_box_model({{{-1, -0.5, 0}, {1, 0.5, 1}}, {{1, -0.5, 0}, {1, 0.5, 1}}});
  const Specimen triangles = a_solid(support::joined(support::cuboid({-2, -1, -1}, {0, 0, 1}),
                                                     support::cuboid({0, -1, -1}, {2, 0, 1})));
  for (const Specimen& floor : {boxes, triangles}) {
    for (const Specimen& cube : box_forms({0.5, 0.5, 0.5})) {
      const auto found = contact(cube.at({-0.49, 0.48, 0}).shape(), floor.shape()).value();
      EXPECT_NEAR(found.depth, 0.02, 1e-7);
      EXPECT_LT(distance(found.normal, {0, 1, 0}), 1e-7);
    }
  }
}

TEST(PairCases, ASweepNeedsNoMotionToStartInside) {
  for (const Specimen& cube : box_forms()) {
    const Sphere sunk{{1.25, 0, 0}, 0.5};
    const auto still = sweep(sunk, {}, cube.shape()).value();
    const auto leaving = sweep(sunk, {{2, 0, 0}}, cube.shape()).value();
    EXPECT_TRUE(still.started_inside && leaving.started_inside);
    EXPECT_TRUE(still.t == 0 && leaving.t == 0);
    EXPECT_TRUE(still.part == nestbox::no_part && leaving.part == nestbox::no_part);
    EXPECT_EQ(still.normal, nestbox::Vec3(0, 1, 0));
    EXPECT_EQ(leaving.normal, nestbox::Vec3(-1, 0, 0));
    EXPECT_FALSE(sweep(Sphere{{3, 0, 0}, 0.5}, {}, cube.shape()));
  }
}

TEST(PairCases, ARestingSphereSlidesAndLeavesButDoesNotSink) {
  for (const Specimen& cube : box_forms()) {
    const Sphere resting{{0, 1.5, 0}, 0.5};
    EXPECT_FALSE(sweep(resting, {{0.5, 0, 0}}, cube.shape()));
    EXPECT_FALSE(sweep(resting, {{0, 1, 0}}, cube.shape()));
    const auto down = sweep(resting, {{0, -1, 0}}, cube.shape()).value();
    EXPECT_EQ(down.t, 0);
    EXPECT_FALSE(down.started_inside);
    EXPECT_EQ(down.normal, nestbox::Vec3(0, 1, 0));
  }
}

TEST(PairCases, AThinPlateAndASphereThatPassThroughEachOtherMeet) {
  for (const Specimen& plate : box_forms({0.005F, 1, 1})) {
    const auto hit =
        sweep(plate.at({5, 0, 0}).shape(), {{-10, 0, 0}}, Sphere{{-5, 0, 0}, 0.05F}, {{10, 0, 0}});
    EXPECT_NEAR(hit.value().t, 0.49725, 1e-6);
    EXPECT_LT(distance(hit.value().normal, {1, 0, 0}), 1e-7);
    EXPECT_LT(distance(hit.value().point, {0.0225, 0, 0}), 1e-6);
  }
}

TEST(PairCases, ASpinningBladeMeetsASphereThatIsClearOfBothEndPoses) {
  for (const Specimen& blade : box_forms({2, 0.01F, 0.1F})) {
    const nestbox::Motion quarter{.rotation = {0, 0, std::numbers::pi_v<float> / 2}};
    const Sphere ball{{1, 1, 0}, 0.1F};
    EXPECT_FALSE(overlaps(blade.shape(), ball) || overlaps(blade.after(quarter).shape(), ball));
    EXPECT_NEAR(sweep(blade.shape(), quarter, ball).value().t, 0.450433, 2e-6);
    EXPECT_NEAR(sweep(ball, {}, blade.shape(), quarter).value().t, 0.450433, 2e-6);
  }
}

}  // namespace
}  // namespace pairs
