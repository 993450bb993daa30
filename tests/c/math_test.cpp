#include <nestbox/math.hpp>

#include "mirror.hpp"

namespace c_tests {
namespace {

TEST(CMath, GivesWhatTheCppDoes) {
  Random random(3);
  const Vec3 a = random.vector(-1, 1), b = random.vector(-1, 1);
  const Transform outer = random.pose(), inner = random.pose();
  const nestbox_transform c_outer = c(outer), c_inner = c(inner);
  EXPECT_EQ(nestbox_dot(c(a), c(b)), math::dot(a, b));
  EXPECT_EQ(nestbox_length(c(a)), math::length(a));
  EXPECT_TRUE(same(nestbox_cross(c(a), c(b)), math::cross(a, b)));
  EXPECT_TRUE(same(nestbox_normalize(c(a)), math::normalize(a)));
  EXPECT_TRUE(same(nestbox_rotation_about(c(a), 2), math::rotation_about(a, 2)));
  EXPECT_TRUE(same(nestbox_rotate(c_outer.rotation, c(a)), math::rotate(outer.rotation, a)));
  EXPECT_TRUE(same(nestbox_quat_compose(c_outer.rotation, c_inner.rotation),
                   math::compose(outer.rotation, inner.rotation)));
  EXPECT_TRUE(same(nestbox_quat_inverse(c_outer.rotation), math::inverse(outer.rotation)));
  EXPECT_TRUE(same(nestbox_to_world(&c_outer, c(Point(a))), math::to_world(outer, a)));
  EXPECT_TRUE(same(nestbox_to_local(&c_outer, c(Point(a))), math::to_local(outer, a)));
  EXPECT_TRUE(same(nestbox_transform_compose(&c_outer, &c_inner), math::compose(outer, inner)));
  EXPECT_TRUE(same(nestbox_transform_inverse(&c_outer), math::inverse(outer)));
}

}  // namespace
}  // namespace c_tests
