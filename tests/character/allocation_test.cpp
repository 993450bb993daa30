#include "character/stage.hpp"
#include "support/allocations.hpp"

namespace character_tests {
namespace {

using Memory = Stage;
INSTANTIATE_TEST_SUITE_P(Each, Memory, testing::ValuesIn(settings()), name_of);

TEST_P(Memory, SlideAllocatesNothing) {
  floor(), block({1, 0, -9}, {9, 0.2F, 9}), slope(70 * degree, {3, 0, 0});
  const BodyId door = block({-1.1F, 0, -9}, {-1, 3, 9});
  world.set_motion(door, {in_world(Vec3{5, 0, 0}), {1e-4F, 0, 0}});
  slide({});  // The first call makes the models.
  put({0, -0.1, 0});

  // It is pushed out, then shoved and crushed; and then it takes a step and jumps at a slope.
  const std::size_t before = support::allocation_count();
  const Vec3 shove = play({});
  filter.ignore = door;
  put({0, 0, 0});
  for (int i = 0; i < 50; ++i) play({pace, 0, 0}, i > 30 ? 0.1F : 0);
  EXPECT_EQ(support::allocation_count(), before);
  EXPECT_GT(shove.x, 0.5);
  EXPECT_GT(feet().x, 2);
}

}  // namespace
}  // namespace character_tests
