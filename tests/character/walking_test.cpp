// A character among things that stand still.
#include "character/stage.hpp"
#include "support/meshes.hpp"

namespace character_tests {
namespace {

using Walking = Stage;
INSTANTIATE_TEST_SUITE_P(Each, Walking, testing::ValuesIn(settings()), name_of);

TEST_P(Walking, MovesFreelyInTheAir) {
  floor();
  put({0, 5, 0});
  EXPECT_LT(math::length(slide({3, -2, 1}) - Vec3{3, -2, 1}), 1e-5);
  EXPECT_FALSE(ground);
}

TEST_P(Walking, LandsAndNamesTheGround) {
  const BodyId body = floor();
  put({0, 5, 0});
  slide({1, -1000, 0});
  ASSERT_TRUE(ground);
  EXPECT_EQ(ground->body, body);
  EXPECT_NEAR(on_stage(ground->normal).y, 1, 1e-6);
  EXPECT_NEAR(math::to_local(GetParam().pose, ground->point).y, 0, hair);
  EXPECT_NEAR(feet().y, 0, hair);
  EXPECT_NEAR(feet().x, 1, hair);
}

TEST_P(Walking, StandsStillOnAWalkableSlope) {
  for (const float angle : {0.0F, 10 * degree, 30 * degree, 45 * degree}) {
    world = World();
    slope(angle, {}, 0.4F);
    drop({0, 1, 0});
    EXPECT_LT(std::hypot(feet().x, feet().z), 1e-5) << angle;
    for (int i = 0; i < 20; ++i) ASSERT_EQ(play({}), Vec3{}) << angle;
    EXPECT_EQ(slide({0, -50, 0}), Vec3{});
    ASSERT_TRUE(ground);
    EXPECT_NEAR(on_stage(ground->normal).y, std::cos(angle), 1e-5);
  }
}

TEST_P(Walking, CrossesAWalkableSlopeAtFullSpeedAndKeepsToIt) {
  slope(40 * degree);
  drop({0, 1, 0});
  for (const Vec3& walk : {Vec3{pace, 0, 0}, {-pace, 0, 0}, {0, 0, pace}, {0.2F, 0, -0.1F}}) {
    for (int i = 0; i < 15; ++i) {
      const Vec3 moved = play(walk);
      ASSERT_TRUE(ground);
      ASSERT_LT(math::length(moved - walk - Vec3{0, walk.x * std::tan(40 * degree), 0}), 3e-4);
    }
  }
}

TEST_P(Walking, SlidesDownASteepSlope) {
  slope(50 * degree);
  put({0, 1, 0});
  for (int i = 0; i < 50; ++i) {
    play({pace, 0, 0});
    ASSERT_FALSE(ground);
  }
  EXPECT_LT(feet().y, -1);
}

TEST_P(Walking, CannotClimbASteepSlope) {
  for (const float angle : {47 * degree, 60 * degree, 85 * degree}) {
    for (const Vec3& walk : {Vec3{pace, 0, 0}, {pace / 2, 0, pace}, {0.6F, 0, 0}}) {
      world = World();
      floor(), slope(angle, {1, 0, 0});
      drop({0.3, 0.1, 0});
      for (int i = 0; i < 25; ++i) {
        play(walk);
        ASSERT_TRUE(ground) << angle;
        ASSERT_LT(feet().y, hair) << angle;
      }
      EXPECT_NEAR(feet().z, 25 * walk.z, hair);
    }
  }
}

TEST_P(Walking, CannotJumpUpASteepSlopeOrAWedge) {
  constexpr float jump = 0.08F, peak = jump * jump / (2 * gravity);
  for (const float heading : {0.0F, 25 * degree, 45 * degree}) {
    world = World();
    floor(), slope(62 * degree, {1, 0, 0}, heading), slope(62 * degree, {1, 0, 0}, -heading);
    drop({-0.5, 0.1, 0});
    int landings = 0;
    for (int i = 0; i < 130; ++i) {
      play({pace, 0, i % 20 < 10 ? pace / 2 : -pace / 2}, jump);
      ASSERT_LT(feet().y, ground ? hair : peak) << heading;
      landings += ground ? 1 : 0;
    }
    EXPECT_GE(landings, 2);
  }
}

TEST_P(Walking, TakesStepsUpToItsLimitAndNoHigher) {
  for (const float limit : {0.2F, 0.3F, 0.6F}) {
    for (const float height : {limit / 2, limit, limit + 0.01F}) {
      for (const Vec3& walk : {Vec3{0.02F, 0, 0}, {pace, 0, pace * 2}, {0.9F, 0, 0}}) {
        world = World();
        step_height = limit;
        floor(), block({0.5F, 0, -20}, {20, height, 20});
        drop({0, 0.01, 0});
        const int frames = static_cast<int>(0.6F / walk.x) + 2;
        for (int i = 0; i < frames; ++i) {
          play(walk);
          ASSERT_TRUE(ground);
        }
        SCOPED_TRACE(testing::Message() << limit << ' ' << height << ' ' << walk.x);
        EXPECT_NEAR(feet().y, height <= limit ? height : 0, hair);
        if (height <= limit) {
          EXPECT_NEAR(feet().x, static_cast<float>(frames) * walk.x, hair);
        }
      }
    }
  }
}

TEST_P(Walking, TakesNoStepByDefault) {
  step_height = snap_distance = 0;
  floor(), block({1, 0, -20}, {20, 0.15F, 20});
  drop({0, 0.01, 0});
  play_for(30, {pace, 0, 0});
  EXPECT_NEAR(feet().y, 0, hair);
  EXPECT_LT(feet().x, 1);
}

TEST_P(Walking, TakesAStepWithASlantedRiser) {
  floor(), block({1.1F, 0, -20}, {20, 0.28F, 20});
  block({0, -0.05F, -20}, {std::hypot(0.1F, 0.28F), 0, 20},
        {{1, 0, 0}, math::rotation_about({0, 0, 1}, std::atan2(0.28F, 0.1F))});
  drop({0.5, 0.01, 0});
  play_for(50, {0.02F, 0, 0});
  EXPECT_NEAR(feet().y, 0.28, hair);
  EXPECT_NEAR(feet().x, 1.5, 0.02);
}

TEST_P(Walking, StepsOverAThinRailUpToItsLimit) {
  for (const float height : {0.25F, 0.32F}) {
    world = World();
    floor(), block({1, 0, -9}, {1.0005F, height, 9});
    drop({0, 0.01, 0});
    play_for(40, {pace, 0, 0});
    EXPECT_EQ(feet().x > 2.5, height < step_height) << height << " at " << feet().x;
    EXPECT_NEAR(feet().y, 0, hair);
  }
}

TEST_P(Walking, RestsInAWedgeOfSteepSlopesAndCanJumpOut) {
  for (const float heading : {0.0F, 120 * degree, 240 * degree}) slope(60 * degree, {}, heading);
  drop({0.2, 3, 0.1});
  for (int i = 0; i < 10; ++i) ASSERT_EQ(play({}), Vec3{});
  ASSERT_TRUE(ground);
  EXPECT_NEAR(on_stage(ground->normal).y, 1, 1e-6);
  const double bottom = feet().y;
  play_for(20, {pace, 0, 0});
  EXPECT_NEAR(feet().y, bottom, hair);
  EXPECT_NEAR(play({}, 0.1F).y, 0.1 - gravity, hair);
}

TEST_P(Walking, DoesNotEnterAnOpenMeshThroughItsHole) {
  Mesh shed = support::cuboid({1, -1, -2}, {7, 3, 2});
  shed.triangles.erase(shed.triangles.begin(), shed.triangles.begin() + 2);
  floor(), world.add(support::solid(shed), in_world(Transform{}));
  drop({0, 0.01, -0.7});
  for (int i = 0; i < 45; ++i) {
    play(i < 25 ? Vec3{pace, 0, 0} : Vec3{pace / 2, 0, pace});
    ASSERT_LT(depth(), hair) << i;
    ASSERT_TRUE(ground) << i;
  }
  EXPECT_LT(feet().x, 2);
  EXPECT_GT(feet().z, 0) << "It slides along the opening.";
}

TEST_P(Walking, JumpsThroughAOneWayPlatformAndStandsOnIt) {
  const Mesh sheet{{{-3, 0, -3}, {-3, 0, 3}, {3, 0, 3}, {3, 0, -3}}, {{0, 1, 2}, {0, 2, 3}}};
  floor();
  const BodyId platform =
      world.add(*Model::from_mesh(sheet, {.one_sided = true}), in_world(Transform{{0, 2, 0}}));
  for (const float jump : {0.07F, 0.16F}) {
    drop({0, 0.01, 0});
    play({}, jump);
    double peak = 0;
    for (int i = 0; i < 100 && !ground; ++i)
      play({pace / 8, 0, 0}), peak = std::max(peak, feet().y);
    ASSERT_TRUE(ground);
    // In the low jump only its head gets through.
    EXPECT_GT(peak, jump * (jump - gravity) / (2 * gravity) - hair);
    EXPECT_EQ(ground->body == platform, jump > 0.1F);
    EXPECT_NEAR(feet().y, jump > 0.1F ? 2 : 0, hair);
  }
  for (int i = 0; i < 10; ++i) ASSERT_LT(math::length(play({pace, 0, 0}) - Vec3{pace, 0, 0}), 1e-4);
  EXPECT_EQ(play({}), Vec3{});
}

TEST_P(Walking, KeepsToStairsUpAndDown) {
  floor();
  for (int i = 0; i < 6; ++i) {
    const auto stair = static_cast<float>(i);
    block({1 + 0.3F * stair, 0, -2}, {8, 0.3F * (stair + 1), 2});
  }
  for (const float speed : {0.04F, 0.2F}) {
    drop({0, 0.01, 0});
    for (const float sign : {1.0F, -1.0F}) {
      for (int i = 0; i < static_cast<int>(std::round(3.2F / speed)); ++i) {
        const Vec3 moved = play({sign * speed, 0, 0});
        ASSERT_TRUE(ground) << speed * sign << " at " << feet().x;
        ASSERT_NEAR(on_stage(ground->normal).y, 1, 1e-5) << speed * sign << " at " << feet().x;
        ASSERT_GT(moved.x * sign, speed - hair) << speed * sign << " at " << feet().x;
      }
      EXPECT_NEAR(feet().y, sign > 0 ? 1.8 : 0, hair);
    }
  }
}

TEST_P(Walking, StandsStillOnTheEdgeOfAStep) {
  floor(), block({1, 0, -2}, {8, 0.3F, 2});
  drop({0, 0.01, 0});
  play_for(9, {pace, 0, 0});
  EXPECT_GT(feet().y, 0.1);
  for (int i = 0; i < 10; ++i) ASSERT_EQ(play({}), Vec3{});
  EXPECT_TRUE(ground);
}

TEST_P(Walking, FallsOffALedgeThatIsHigherThanItsSnap) {
  floor(), block({-5, 0, -5}, {0, 2, 5});
  drop({-0.5, 2.01, 0});
  int frames_in_air = 0;
  for (int i = 0; i < 50; ++i) {
    ASSERT_GT(play({pace, 0, 0}).y, -snap_distance - hair);
    frames_in_air += ground ? 0 : 1;
  }
  EXPECT_GT(frames_in_air, 20);
  EXPECT_NEAR(feet().y, 0, hair);
}

TEST_P(Walking, JumpsWithoutBeingSnappedBack) {
  floor();
  drop({0, 0.01, 0});
  EXPECT_NEAR(slide({pace, 0.05F, 0}).y, 0.05, 1e-5);
  EXPECT_FALSE(ground);
  EXPECT_NEAR(slide({pace, -0.01F, 0}).y, -0.01, 1e-5);
  EXPECT_FALSE(ground);
}

TEST_P(Walking, LosesNoSpeedOnSeams) {
  for (int i = -1; i < 6; ++i) {
    const auto x = static_cast<float>(i);
    for (const float z : {-1.0F, 0.0F}) block({0, -1, 0}, {1, 0, 1}, {{x, 0, z}});
    block({0, 0, 0}, {1, 3, 1}, {{x, 0, 0.5}});
  }
  for (const float step : {0.0F, 0.3F}) {
    for (const float push : {0.0F, pace}) {
      step_height = snap_distance = step;
      drop({0, 0.01, 0.1});
      for (int i = 0; i < 55; ++i) {
        const Vec3 moved = play({pace, 0, push});
        ASSERT_LT(math::length(moved - Vec3{pace, 0, 0}), 1e-4) << feet().x << ' ' << push;
        ASSERT_TRUE(ground);
      }
    }
  }
}

TEST_P(Walking, DoesNotJitterInACorner) {
  for (const float opening : {30 * degree, 90 * degree, 150 * degree}) {
    for (const float tilt : {90 * degree, 70 * degree, 110 * degree}) {
      world = World();
      slope(5 * degree, {}, 1);
      for (const float side : {-1.0F, 1.0F}) slope(tilt, {}, side * (90 * degree - opening / 2));
      drop({-4.5, 0.5, 0});
      const Vec3 walk{0.2F, 0, 0.02F};
      play_for(50, walk);
      for (int i = 0; i < 10; ++i) {
        ASSERT_LT(math::length(play(walk)), 1e-5) << opening << ' ' << tilt;
        ASSERT_TRUE(ground) << opening << ' ' << tilt;
      }
      EXPECT_GT(feet().x, -4.4);
      EXPECT_NEAR(play({-pace, 0, 0}).x, -pace, 1e-4) << opening << ' ' << tilt;
    }
  }
}

TEST_P(Walking, GetsOutOfWhatItStartsIn) {
  floor(), block({1, 0, -5}, {3, 5, 5});
  put({0.8, -0.15, 0});
  slide({0, -gravity, pace});
  EXPECT_LT(math::length(feet() - Point{0.6, 0, pace}), hair);
  EXPECT_TRUE(ground);

  put({1.7, 0.5, 0});  // Wholly inside.
  slide({});
  EXPECT_LT(depth(), hair);
  EXPECT_NEAR(feet().x, 0.6, hair);
}

TEST_P(Walking, StepsUpUnderALowLintel) {
  floor(), block({1, 0, -2}, {1.5F, 0.1F, 2});
  block({1, tallness() + 0.12F, -2}, {1.5F, 4, 2});
  drop({0, 0.01, 0});
  play_for(30, {pace, 0, 0});
  EXPECT_NEAR(feet().x, 30 * pace, pace);
}

TEST_P(Walking, StopsAtAGapThatIsTooLow) {
  floor(), block({1, 0, -2}, {5, 0.2F, 2}), block({1, tallness() + 0.1F, -2}, {5, 4, 2});
  drop({0, 0.01, 0});
  play_for(30, {pace, 0, 0});
  EXPECT_LT(feet().x, 1);
  EXPECT_LT(math::length(play({pace, 0, 0})), 1e-5);
  EXPECT_LT(depth(), hair);
}

TEST_P(Walking, StopsWhereARampMeetsTheCeiling) {
  slope(20 * degree), block({-9, tallness() + 0.6F, -9}, {9, 5, 9});
  drop({0, 0.2, 0});
  play_for(30, {pace, 0, 0});
  const Vec3 moved = play({pace, 0, pace});
  EXPECT_LT(math::length(moved - Vec3{0, 0, pace}), 1e-4);
  EXPECT_NEAR(feet().y, 0.6, hair);
  EXPECT_TRUE(ground);
}

TEST_P(Walking, KeepsItsSpeedWhenItJumpsIntoACeiling) {
  floor(), block({-9, tallness() + 0.1F, -9}, {9, 5, 9});
  drop({0, 0.01, 0});
  EXPECT_LT(math::length(slide({pace, 0.5F, 0}) - Vec3{pace, 0.1F, 0}), hair);
  EXPECT_FALSE(ground);
}

TEST_P(Walking, DoesNotTunnelAtAnySpeed) {
  floor(), block({5, 0, -20}, {5.001F, 9, 20});
  for (const float speed : {6.0F, 1e3F, 1e6F}) {
    drop({0, 0.01, 0});
    slide({speed, -speed, 0});
    EXPECT_NEAR(feet().x, 4.6, hair) << speed;
    EXPECT_NEAR(feet().y, 0, hair) << speed;
  }
}

}  // namespace
}  // namespace character_tests
