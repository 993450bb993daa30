// motion_between and advance.
#include <numbers>

#include "core/checks.hpp"
#include "support/float_traps.hpp"

namespace core_test {
namespace {

/// Rodrigues' formula.
Vector turned_by(const Vector& turn, const Vector& v) {
  const Vector axis = unit(turn), along = axis * dot(axis, v);
  return along + (v - along) * std::cos(length(turn)) + cross(axis, v) * std::sin(length(turn));
}

TEST(Advance, TurnsAboutAWorldAxisByAnyAngle) {
  Random random(1);
  for (int round = 0; round < 2000; ++round) {
    const Transform start = random.pose(2, random.far_position());
    const Vec3 axis = random.direction(), probe = random.direction();
    const Motion motion{random.vector(-5, 5), axis * random.magnitude(-20, 24)};
    const float t = random.number(0, 1);
    const Transform pose = advance(start, motion, t);
    ASSERT_TRUE(is_near(pose.position, start.position + Vector(motion.translation) * t));
    ASSERT_TRUE(
        is_near(reference::rotated(pose.rotation, probe),
                turned_by(Vector(motion.rotation) * t, reference::rotated(start.rotation, probe))));
    ASSERT_EQ(pose.scale, start.scale);
  }
}

TEST(Advance, ChangesNothingWithoutTimeOrMotion) {
  const Transform start{{1, 2, 3}, {1, 2, 3, 4}, {1, -2, 3}};
  EXPECT_EQ(advance(start, {{1, 1, 1}, {1, 1, 1}}, 0), start);
  EXPECT_EQ(advance(start, {}, 1), start);
}

TEST(MotionBetween, LeadsFromOnePoseToTheOtherTheShortWay) {
  Random random(2);
  for (int round = 0; round < 2000; ++round) {
    const Point around = random.far_position();
    const Transform from = random.pose(2, around), to = random.pose(2, around);
    const Motion motion = motion_between(from, to);
    const Transform reached = advance(from, motion, 1);
    const Vec3 probe = random.direction();
    ASSERT_LE(reference::length(motion.rotation), std::numbers::pi + 1e-6);
    ASSERT_TRUE(is_near(reached.position, to.position));
    ASSERT_TRUE(is_near(reference::rotated(reached.rotation, probe),
                        reference::rotated(to.rotation, probe)));
  }
}

TEST(MotionBetween, KeepsTinyTurnsAndSeesNoneBetweenEqualRotations) {
  EXPECT_FLOAT_EQ(motion_between({}, {.rotation = {0, 0, 1e-20F, 1}}).rotation.z, 2e-20F);
  EXPECT_EQ(motion_between({.rotation = {1, 2, 3, 4}}, {.rotation = {-2, -4, -6, -8}}).rotation,
            Vec3());
}

TEST(MotionBetween, IsInvalidIfEitherRotationIs) {
  const support::MaskedFloatTraps masked;
  for (const Quat& bad : {Quat{0, 0, 0, 0}, Quat{not_a_number}, Quat{0, 0, 0, infinity}}) {
    EXPECT_FALSE(is_valid(motion_between({}, {.rotation = bad})));
    EXPECT_FALSE(is_valid(motion_between({.rotation = bad}, {})));
    EXPECT_FALSE(is_valid(advance({.rotation = bad}, {{}, {1, 0, 0}}, 1)));
  }
}

}  // namespace
}  // namespace core_test
