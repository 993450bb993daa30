#include "mirror.hpp"

namespace c_tests {
namespace {

TEST(Character, SlidesAsInCpp) {
  const OwnedWorld handle = own(nestbox_world_create(1, nullptr));
  World world;
  BodyId step;
  for (const Box& box : {Box{{0, 0, -1}, {9, 9, 1}}, Box{{2, 0, 0}, {1, 9, 0.25F}}}) {
    const nestbox_box c_box = c(box);
    nestbox_world_add_box(handle.get(), &c_box, nullptr, nullptr);
    step = world.add(box);
  }
  const Sphere ball{{0, 0, 0.4}, 0.4F};
  const nestbox_shape c_ball = nestbox_sphere_shape({0, 0, 0.4}, 0.4F);
  const auto agrees = [](const nestbox_slide& answer, const Slide& expected) {
    return same(answer.moved, expected.moved) && answer.has_ground == expected.ground.has_value() &&
           (!expected.ground || same(answer.ground, *expected.ground));
  };

  const nestbox_slide_options options{{0, 0, 1}, 0.5F, 0.3F, 0.1F};
  const Slide climb = world.slide(ball, {2, 0, -1}, {{0, 0, 1}, 0.5F, 0.3F, 0.1F});
  EXPECT_NEAR(climb.moved.z, 0.25, 1e-4);
  EXPECT_TRUE(
      agrees(nestbox_world_slide(handle.get(), &c_ball, {2, 0, -1}, &options, nullptr), climb));
  EXPECT_TRUE(agrees(nestbox_world_slide(handle.get(), &c_ball, {2, 0, -1}, nullptr, nullptr),
                     world.slide(ball, {2, 0, -1})));

  nestbox_filter filter = nestbox_default_filter();
  filter.ignore = c(step);
  EXPECT_EQ(nestbox_world_slide(handle.get(), &c_ball, {2, 0, -1}, &options, &filter).moved.z, 0);

  const nestbox_slide_options zeroed{};
  EXPECT_TRUE(agrees(nestbox_world_slide(handle.get(), &c_ball, {2, 0, 0}, &zeroed, nullptr), {}));
  EXPECT_TRUE(agrees(nestbox_world_slide(handle.get(), nullptr, {2, 0, 0}, nullptr, nullptr), {}));
  EXPECT_TRUE(agrees(nestbox_world_slide(nullptr, &c_ball, {2, 0, 0}, nullptr, nullptr), {}));
}

}  // namespace
}  // namespace c_tests
