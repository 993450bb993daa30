#include <gtest/gtest.h>

#include <nestbox/math.hpp>
#include <numbers>

#include "support/float_traps.hpp"
#include "support/random.hpp"

// An engine's own operations, on Nestbox's types, stay unambiguous.
namespace engine {
using namespace nestbox;
constexpr int dot(const Vec3&, const Vec3&) { return 7; }
constexpr int inverse(const Transform&) { return 8; }
static_assert(dot(Vec3{}, Vec3{}) == 7 && inverse(Transform{}) == 8);
}  // namespace engine

namespace {

using namespace nestbox;

TEST(Math, VectorsHaveProductsAndLengthsOfAnySize) {
  static_assert(math::dot({1, 2, 3}, {4, -5, 6}) == 12);
  static_assert(math::cross({1, 2, 3}, {4, 5, 6}) == Vec3{-3, 6, -3});
  for (const float size : {1.0F, 0x1p100F, 0x1p-100F}) {
    EXPECT_EQ(math::length(Vec3{2, -3, 6} * size), 7 * size);
    EXPECT_EQ(math::normalize(Vec3{0, -3, 4} * size), Vec3(0, -0.6F, 0.8F));
  }
  EXPECT_EQ(math::normalize({}), Vec3{});
  const support::MaskedFloatTraps masked;
  EXPECT_TRUE(std::isnan(math::normalize({NAN, 1, 0}).x));
}

TEST(Math, RotationsFollowRodriguesFormula) {
  support::Random random(1);
  for (int i = 0; i < 200; ++i) {
    const Vec3 axis = random.direction(), v = random.vector(-1, 1);
    const float angle = random.number(-10, 10);
    const Vec3 expected = v * std::cos(angle) + math::cross(axis, v) * std::sin(angle) +
                          axis * (math::dot(axis, v) * (1 - std::cos(angle)));
    const Quat q = math::rotation_about(axis * random.magnitude(-20, 20), angle);
    EXPECT_LT(math::length(math::rotate(q, v) - expected), 3e-6);
    EXPECT_LT(math::length(math::rotate(math::inverse(q), expected) - v), 3e-6);
    const Quat outer = random.rotation();
    EXPECT_LT(
        math::length(math::rotate(math::compose(outer, q), v) - math::rotate(outer, expected)),
        3e-6);
  }
  EXPECT_EQ(math::rotation_about({}, 1), Quat{});
}

TEST(Math, APoseScalesThenRotatesThenMoves) {
  const Transform pose{
      {1e9, 0, 0}, math::rotation_about({0, 0, 1}, std::numbers::pi_v<float> / 2), {2, 3, -4}};
  EXPECT_LT(math::length(math::to_world(pose, {1, 1, 1}) - Point{1e9 - 3, 2, -4}), 1e-6);
  EXPECT_LT(math::length(math::to_local(pose, {1e9 - 3, 2, -4}) - Point{1, 1, 1}), 1e-6);
}

TEST(Math, PosesComposeAndInvertThroughMirrors) {
  support::Random random(2);
  for (int i = 0; i < 200; ++i) {
    Transform outer = random.rigid_pose();
    outer.scale = Vec3{random.sign(), random.sign(), random.sign()} * 1.5F;
    const Transform inner = random.pose();
    const Point p = random.vector(-1, 1);
    EXPECT_LT(math::length(math::to_world(math::compose(outer, inner), p) -
                           math::to_world(outer, math::to_world(inner, p))),
              1e-5);
    EXPECT_LT(math::length(math::to_world(math::inverse(outer), math::to_world(outer, p)) - p),
              1e-5);
    EXPECT_LT(math::length(math::to_local(inner, math::to_world(inner, p)) - p), 1e-12);
  }
}

}  // namespace
