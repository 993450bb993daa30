// Options, filters, odd shapes and bad input.
#include <limits>

#include "character/stage.hpp"
#include "support/meshes.hpp"

namespace character_tests {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
const Capsule upright{{0, 0.4, 0}, {0, 1.4, 0}, 0.4F};

World floor_and_wall() {
  World world;
  world.add(support::box_model({{{0, -1, 0}, {50, 1, 50}}, {{3, 0, 0}, {1, 2, 50}}}));
  return world;
}

TEST(Arguments, BadInputMovesNothing) {
  const World world = floor_and_wall();
  const auto is_refused = [&](const Shape& shape, const Vec3& wanted, const SlideOptions& options) {
    const Slide slide = world.slide(shape, wanted, options);
    return slide.moved == Vec3{} && !slide.ground;
  };
  const Vec3 walk{1, -1, 0};
  EXPECT_FALSE(is_refused(upright, walk, {}));
  EXPECT_TRUE(is_refused(upright, walk, {.up = {}}));
  for (const float bad : {not_a_number, infinity}) {
    EXPECT_TRUE(is_refused(Sphere{{bad, 1, 0}, 1}, walk, {}));
    EXPECT_TRUE(is_refused(upright, {1, bad, 0}, {}));
    EXPECT_TRUE(is_refused(upright, walk, {.up = {0, bad, 0}}));
  }
  for (const float bad : {not_a_number, -1.0F}) {
    EXPECT_TRUE(is_refused(Sphere{{0, 1, 0}, bad}, walk, {}));
    EXPECT_TRUE(is_refused(upright, walk, {.max_slope = bad}));
    EXPECT_TRUE(is_refused(upright, walk, {.step_height = bad}));
    EXPECT_TRUE(is_refused(upright, walk, {.snap_distance = bad}));
  }
}

TEST(Arguments, ExtremesAreTaken) {
  const World world = floor_and_wall();
  const auto moved = [&](const Vec3& wanted, const SlideOptions& options) {
    return world.slide(upright, wanted, options).moved;
  };
  for (const SlideOptions& options : {SlideOptions{.up = {0, 1e-30F, 0}},
                                      {.up = {0, 1e30F, 0}},
                                      {.max_slope = 0},
                                      {.max_slope = infinity},
                                      {.snap_distance = infinity}}) {
    EXPECT_LT(math::length(moved({3, -1, 0}, options) - Vec3{1.6F, 0, 0}), hair);
  }
  EXPECT_LT(math::length(moved({3, -1, 0}, {.step_height = infinity}) - Vec3{3, 2, 0}), hair);
  EXPECT_EQ(moved({1e-30F, 0, 0}, {}), Vec3(1e-30F, 0, 0));
  EXPECT_NEAR(moved({1e30F, -1e30F, 0}, {}).x, 1.6, hair);
  EXPECT_EQ(World().slide(upright, {1, 2, 3}).moved, Vec3(1, 2, 3));
}

TEST(Arguments, AShapeWithNoThicknessWalks) {
  const World world = floor_and_wall();
  for (const float length : {0.0F, 1.0F}) {
    Point feet{0, 0.5, 0};
    Slide slide;
    for (int i = 0; i < 40; ++i) {
      const Shape shape = length > 0 ? Shape(Capsule{feet, feet + Vec3{0, length, 0}, 0}) : feet;
      slide = world.slide(shape, {pace, -0.05F, pace});
      feet = feet + slide.moved;
    }
    EXPECT_LT(math::length(feet - Point{2, 0, 40 * pace}), hair) << length;
    EXPECT_TRUE(slide.ground) << length;
  }
}

TEST(Arguments, TheFilterHidesBodiesAndParts) {
  World world = floor_and_wall();
  const BodyId self = world.add(upright, {}, {.layers = 2, .group = 5});
  const Vec3 walk{3, -1, 0};
  for (const Filter& filter : {Filter{.layers = 1}, {.ignore = self}, {.ignore_group = 5}})
    EXPECT_LT(math::length(world.slide(upright, walk, {}, filter).moved - Vec3{1.6F, 0, 0}), hair);

  const auto is_floor = [](void*, BodyId, std::uint32_t part) { return part == 0; };
  const Slide slide = world.slide(upright, walk, {}, {.accept = is_floor});
  EXPECT_LT(math::length(slide.moved - Vec3{3, 0, 0}), hair);
  ASSERT_TRUE(slide.ground);
  EXPECT_EQ(slide.ground->part, 0U);
}

TEST(Arguments, TheFilterCanHoldBodiesStill) {
  World world;
  world.set_motion(world.add(Box{{0, -1, 0}, {5, 1, 5}}), {{1, 1, 0}});
  EXPECT_EQ(world.slide(upright, {0, -1, 0}).moved, Vec3(1, 1, 0));
  EXPECT_EQ(world.slide(upright, {0, -1, 0}, {}, {.ignore_motion = true}).moved, Vec3{});
}

}  // namespace
}  // namespace character_tests
