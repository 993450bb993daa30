// The rules of the game on foot, played without a window.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "walk/game.hpp"

namespace walk {
namespace {

using News = std::vector<std::string>;

/// The parameter is the frames in a second.
class Walk : public testing::TestWithParam<int> {
 protected:
  void play(const Controls& controls, float seconds) {
    const int frames = static_cast<int>(std::lround(seconds * GetParam()));
    for (int frame = 0; frame < frames; ++frame) game.step(controls, 1.0F / GetParam());
  }

  void stand_at(const Point& feet) {
    game.player = {.feet = feet};
    play({}, 0.3F);
    game.news.clear();
  }

  News shoot_at(const Point& target) {
    const Vec3 way = math::normalize(target - game.player.eye());
    game.player.yaw = std::atan2(-way.x, -way.z);
    game.player.pitch = std::asin(way.y);
    game.news.clear();
    game.step({.fires = true}, 1.0F / GetParam());
    return game.news;
  }

  /// A place in the frame of one of the robot's bones.
  [[nodiscard]] Point on_robot(const std::string& bone, const Vec3& place) const {
    const auto& nodes = game.robot.scene.nodes;
    const auto index = std::ranges::find(nodes, bone, &nestbox::Scene::Node::name) - nodes.begin();
    const auto frame = nestbox::transform_from_matrix(game.robot.bones.at(index).data());
    return math::to_world(math::compose(game.robot.pose, frame.value()), place);
  }
  [[nodiscard]] Point head() const { return on_robot("Head", {0, 0.2F, 0}); }

  Game game;
};

INSTANTIATE_TEST_SUITE_P(AtAnyFrameRate, Walk, testing::Values(20, 60, 240));

TEST_P(Walk, TheWallLeadsThroughTheDoorAndUpTheStairsAndTheLiftToTheTower) {
  play({.heading = {-1, 0, -1}}, 22);
  EXPECT_EQ(game.news, (News{"Ready", "On the ground", "On the stairs", "On the balcony",
                             "On the lift", "On the tower"}));
  EXPECT_NEAR(game.player.feet.y, 5, 0.02);
}

TEST_P(Walk, TheLiftCarriesThePlayerUpAndDown) {
  stand_at({-7.75, 3.6, -9.25});
  double lowest = 9, highest = 0;
  for (int tenth = 0; tenth < 80; ++tenth) {
    play({}, 0.1F);
    ASSERT_TRUE(game.player.ground);
    lowest = std::min(lowest, game.player.feet.y);
    highest = std::max(highest, game.player.feet.y);
  }
  EXPECT_NEAR(lowest, 2, 0.02);
  EXPECT_NEAR(highest, 5, 0.02);
  EXPECT_NEAR(game.player.feet.z, -9.25, 0.001);
}

TEST_P(Walk, TheDoorShovesWhoeverStandsBehindIt) {
  stand_at({-8.2, 0, 0.9});
  play({}, 1);
  EXPECT_GT(math::length(game.player.feet - Point{-8.2, 0, 0.9}), 0.3);
  EXPECT_LT(math::length(game.world.push_out(game.player.capsule()).value_or(Vec3{})), 0.01);
}

TEST_P(Walk, ACrateTakesAJump) {
  stand_at({6.45, 0, -1});
  play({.heading = {0, 0, -1}}, 1);
  EXPECT_NEAR(game.player.feet.z, -2.1 + Player::radius, 0.02);
  play({.heading = {0, 0, -1}, .jumps = true}, 0.1F);
  play({.heading = {0, 0, -1}}, 0.2F);
  play({}, 1);
  EXPECT_EQ(game.news, News{"On the crates"});
}

TEST_P(Walk, NoWayLeadsOverTheHills) {
  for (int way = 0; way < 8; ++way) {
    const float angle = way * std::numbers::pi_v<float> / 4;
    const Vec3 heading{std::cos(angle), 0, std::sin(angle)};
    stand_at(Point{0, 6, 0} + heading * 30);
    play({.heading = heading, .jumps = true}, 6);
    const Point feet = game.player.feet;
    EXPECT_GT(feet.y, 0) << way;
    EXPECT_LT(std::hypot(feet.x, feet.z), 42) << way;
  }
}

TEST_P(Walk, ShotsPierceWhatIsThinAndBounceOffSteel) {
  stand_at(game.player.feet);
  EXPECT_EQ(shoot_at(on_robot("Chest", {0, 0.2F, 0})),
            (News{"Went through the window", "Hit the robot's Chest"}));
  EXPECT_EQ(shoot_at({2.5, 0, 4}), (News{"Went through the fence", "Hit the ground"}));
  EXPECT_EQ(shoot_at({4.5, 0.5, 7.2}),
            (News{"Bounced off the steel plate", "Went through the fence", "Hit the ground"}));
  EXPECT_EQ(shoot_at({0, 99, 0}), News{"Hit nothing"});
  stand_at({8, 0, 3});
  EXPECT_EQ(shoot_at({8, 1, -2}), News{"Hit the crates"});
}

TEST_P(Walk, TheSteelPlateReflectsAShotIntoTheRobot) {
  stand_at(game.player.feet);
  const Point target = head();
  EXPECT_EQ(shoot_at({2 * 4.5 - target.x, target.y, target.z}),
            (News{"Bounced off the steel plate", "Went through the fence", "Head shot!"}));
}

TEST_P(Walk, AHeadShotFollowsTheBoneAndKnocksTheRobotDownForAWhile) {
  stand_at({2, 0, -4});
  game.has_begun = true;
  play({}, 2.3F);
  const Point standing = head();
  EXPECT_EQ(shoot_at(standing), News{"Head shot!"});
  play({}, 1.5F);
  EXPECT_LT(head().y, 0.4);
  EXPECT_EQ(shoot_at(standing).back().find("robot"), std::string::npos);
  EXPECT_EQ(game.head_shots, 1);
  play({}, 3);
  EXPECT_EQ(shoot_at(head()), News{"Head shot!"});
}

}  // namespace
}  // namespace walk
