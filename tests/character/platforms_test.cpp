// A character among things that move.
#include "character/stage.hpp"

namespace character_tests {
namespace {

using Platforms = Stage;
INSTANTIATE_TEST_SUITE_P(Each, Platforms, testing::ValuesIn(settings()), name_of);

Quat yaw(float angle) { return math::rotation_about({0, 1, 0}, angle); }

TEST_P(Platforms, RidesALift) {
  for (const Vec3& velocity : {Vec3{0, 0.1F, 0}, {0, -0.5F, 0}, {0.3F, 0.05F, -0.1F}}) {
    world = World();
    const BodyId lift = block({-3, -0.2F, -3}, {3, 0, 3});
    drop({0, 0.01, 0});
    Transform pose;
    for (int i = 0; i < 40; ++i) {
      pose.position = pose.position + velocity;
      play_while(lift, pose, {0, 0, i < 20 ? 0 : pace});
      ASSERT_TRUE(ground);
    }
    EXPECT_LT(math::length(feet() - pose.position - Vec3{0, 0, 20 * pace}), hair);
  }
}

TEST_P(Platforms, RidesAPlatformThatMovesAndTurns) {
  const BodyId platform = block({-2, -0.2F, -3}, {4, 0, 3});
  drop({2.5, 0.01, 1});
  Transform pose;
  for (int i = 1; i <= 100; ++i) {
    pose = {pose.position + Vec3{0.02F, 0.01F, 0}, yaw(0.05F * static_cast<float>(i))};
    play_while(platform, pose);
    ASSERT_TRUE(ground);
    ASSERT_LT(math::length(math::to_local(pose, feet()) - Point{2.5, 0, 1}), hair) << i;
  }
}

TEST_P(Platforms, StaysOnADeckThatRolls) {
  const BodyId deck = block({-4, -0.2F, -3}, {4, 0, 3});
  drop({2, 0.01, 1});
  for (int i = 1; i <= 63; ++i) {
    const float roll = 0.2F * std::sin(0.1F * static_cast<float>(i));
    play_while(deck, {.rotation = math::rotation_about({0.3F, 0, 1}, roll)});
    ASSERT_TRUE(ground) << i;
    ASSERT_LT(depth(), hair) << i;
  }
  EXPECT_LT(math::length(feet() - Point{2, 0, 1}), 0.05);
}

TEST_P(Platforms, IsScrapedOffAPlatformByAWall) {
  const BodyId platform = block({-3, -0.2F, -3}, {3, 0, 3});
  block({1, 0.1F, -9}, {1.01F, 3, 9});
  drop({0, 0.01, 0});
  for (int i = 1; i <= 20; ++i) play_while(platform, {{0.1 * i, 0, 0.05 * i}});
  EXPECT_LT(math::length(feet() - Point{0.6, 0, 1}), hair);
}

TEST_P(Platforms, IsPickedUpByALiftFromBelow) {
  floor();
  const BodyId lift = block({-1, -0.7F, -1}, {1, -0.25F, 1});
  drop({0, 0.01, 0});
  for (int i = 1; i <= 10; ++i) {
    play_while(lift, {{0, 0.1 * i, 0}});
    ASSERT_NEAR(feet().y, std::max(0.1 * i - 0.25, 0.0), hair);
  }
  for (int i = 9; i >= 0; --i) {
    play_while(lift, {{0, 0.1 * i, 0}});
    ASSERT_NEAR(feet().y, std::max(0.1 * i - 0.25, 0.0), hair);
    ASSERT_TRUE(ground);
  }
}

TEST_P(Platforms, IsShovedByASlidingDoor) {
  floor();
  for (const double speed : {0.02, 3.0}) {
    const BodyId door = block({-0.52F, 0, -2}, {-0.5F, 3, 2});
    drop({0, 0.01, 0});
    for (int i = 1; i <= 6; ++i) {
      play_while(door, {{speed * i, 0, 0}}, {-pace, 0, 0});
      ASSERT_LT(depth(), hair);
      ASSERT_TRUE(ground);
    }
    EXPECT_LT(math::length(feet() - Point{6 * speed - 0.1, 0, 0}), hair) << speed;
    world.remove(door);
  }
}

TEST_P(Platforms, IsShovedByASwingingDoor) {
  floor();
  for (const float speed : {0.02F, 0.15F}) {
    const BodyId door = block({0, 0.05F, -0.03F}, {4, 3, 0.03F});
    drop({1.5, 0.01, -0.6});
    for (int i = 1; speed * static_cast<float>(i) < 1; ++i) {
      const Transform pose{.rotation = yaw(speed * static_cast<float>(i))};
      play_while(door, pose);
      ASSERT_LT(depth(), hair) << speed << ' ' << i;
      ASSERT_LT(math::to_local(pose, feet()).z, -0.4) << speed << ' ' << i;
      ASSERT_NEAR(feet().y, 0, hair);
    }
    EXPECT_LT(feet().z, -1.2);
    world.remove(door);
  }
}

TEST_P(Platforms, IsShovedAlongAWall) {
  floor(), slope(90 * degree, {1, 0, 0}, 45 * degree);
  const BodyId door = block({-1.1F, 0, -9}, {-1, 3, 9});
  drop({-0.5, 0.01, 0});
  for (int i = 1; i <= 30; ++i) {
    play_while(door, {{0.1 * i, 0, 0}});
    ASSERT_LT(depth(), hair) << i;
  }
  EXPECT_NEAR(feet().x, 2.4, hair);
  EXPECT_GT(feet().z, 1.5);
}

TEST_P(Platforms, IsNotCrushedThroughAWall) {
  floor(), block({1, 0, -9}, {1.01F, 9, 9});
  const BodyId ram = block({-9, 0, -9}, {-0.5F, 9, 9});
  drop({0, 0.01, 0});
  for (int i = -28; i <= 28; ++i) {
    play_while(ram, {{0.05 * (28 - std::abs(i)), 0, 0}});
    ASSERT_LT(feet().x, 0.6 + hair) << i;
    ASSERT_NEAR(feet().y, 0, hair) << i;
  }
}

TEST_P(Platforms, IsNotCrushedThroughTheGround) {
  const std::vector<float> heights(4);
  world.add(*Model::from_heights(heights, 2), in_world(Transform{{-20, 0, -20}, {}, {40, 1, 40}}));
  const BodyId press = block({-9, 2, -9}, {9, 7, 9});
  drop({1, 0.01, 0});
  for (int i = -38; i <= 38; ++i) {
    play_while(press, {{0, -0.05 * (38 - std::abs(i)), 0}});
    ASSERT_NEAR(feet().y, 0, hair) << i;
  }
}

}  // namespace
}  // namespace character_tests
