// The layout of the frozen C structs on 64-bit platforms. Compiled programs and bindings in other
// languages rely on these numbers, so they never change.
#include <gtest/gtest.h>
#include <nestbox/nestbox.h>

#include <cstddef>

namespace c_tests {
namespace {

class CLayout : public testing::Test {
  void SetUp() override {
    if (sizeof(void*) != 8) GTEST_SKIP() << "not a 64-bit platform";
  }
};

void expect_bytes(const char* what, std::size_t found, std::size_t expected) {
  EXPECT_EQ(found, expected) << what;
}

#define EXPECT_SIZE(Struct, size) expect_bytes(#Struct, sizeof(Struct), size)
#define EXPECT_MEMBER(Struct, member, offset, size)                                 \
  expect_bytes("offset of " #Struct "." #member, offsetof(Struct, member), offset); \
  expect_bytes("size of " #Struct "." #member, sizeof(decltype(Struct::member)), size)

TEST_F(CLayout, OfGeometryIsFrozen) {
  EXPECT_SIZE(nestbox_vec3, 12);
  EXPECT_MEMBER(nestbox_vec3, x, 0, 4);
  EXPECT_MEMBER(nestbox_vec3, y, 4, 4);
  EXPECT_MEMBER(nestbox_vec3, z, 8, 4);

  EXPECT_SIZE(nestbox_point, 24);
  EXPECT_MEMBER(nestbox_point, x, 0, 8);
  EXPECT_MEMBER(nestbox_point, y, 8, 8);
  EXPECT_MEMBER(nestbox_point, z, 16, 8);

  EXPECT_SIZE(nestbox_quat, 16);
  EXPECT_MEMBER(nestbox_quat, x, 0, 4);
  EXPECT_MEMBER(nestbox_quat, y, 4, 4);
  EXPECT_MEMBER(nestbox_quat, z, 8, 4);
  EXPECT_MEMBER(nestbox_quat, w, 12, 4);

  EXPECT_SIZE(nestbox_transform, 56);
  EXPECT_MEMBER(nestbox_transform, position, 0, 24);
  EXPECT_MEMBER(nestbox_transform, rotation, 24, 16);
  EXPECT_MEMBER(nestbox_transform, scale, 40, 12);

  EXPECT_SIZE(nestbox_motion, 24);
  EXPECT_MEMBER(nestbox_motion, translation, 0, 12);
  EXPECT_MEMBER(nestbox_motion, rotation, 12, 12);

  EXPECT_SIZE(nestbox_box, 56);
  EXPECT_MEMBER(nestbox_box, center, 0, 24);
  EXPECT_MEMBER(nestbox_box, half_size, 24, 12);
  EXPECT_MEMBER(nestbox_box, rotation, 36, 16);

  EXPECT_SIZE(nestbox_ray, 40);
  EXPECT_MEMBER(nestbox_ray, origin, 0, 24);
  EXPECT_MEMBER(nestbox_ray, direction, 24, 12);
  EXPECT_MEMBER(nestbox_ray, max_t, 36, 4);

  EXPECT_SIZE(nestbox_shape, 192);
}

TEST_F(CLayout, OfAnswersIsFrozen) {
  EXPECT_SIZE(nestbox_hit, 64);
  EXPECT_MEMBER(nestbox_hit, t, 0, 4);
  EXPECT_MEMBER(nestbox_hit, point, 8, 24);
  EXPECT_MEMBER(nestbox_hit, normal, 32, 12);
  EXPECT_MEMBER(nestbox_hit, part, 44, 4);
  EXPECT_MEMBER(nestbox_hit, mover_part, 48, 4);
  EXPECT_MEMBER(nestbox_hit, started_inside, 52, 1);
  EXPECT_MEMBER(nestbox_hit, u, 56, 4);
  EXPECT_MEMBER(nestbox_hit, v, 60, 4);

  EXPECT_SIZE(nestbox_gap, 64);
  EXPECT_MEMBER(nestbox_gap, distance, 0, 4);
  EXPECT_MEMBER(nestbox_gap, on_a, 8, 24);
  EXPECT_MEMBER(nestbox_gap, on_b, 32, 24);
  EXPECT_MEMBER(nestbox_gap, part_a, 56, 4);
  EXPECT_MEMBER(nestbox_gap, part_b, 60, 4);

  EXPECT_SIZE(nestbox_penetration, 56);
  EXPECT_MEMBER(nestbox_penetration, depth, 0, 4);
  EXPECT_MEMBER(nestbox_penetration, point, 8, 24);
  EXPECT_MEMBER(nestbox_penetration, normal, 32, 12);
  EXPECT_MEMBER(nestbox_penetration, part_a, 44, 4);
  EXPECT_MEMBER(nestbox_penetration, part_b, 48, 4);

  EXPECT_SIZE(nestbox_signed_gap, 48);
  EXPECT_MEMBER(nestbox_signed_gap, point, 8, 24);
  EXPECT_MEMBER(nestbox_signed_gap, normal, 32, 12);
  EXPECT_MEMBER(nestbox_signed_gap, part, 44, 4);

  EXPECT_SIZE(nestbox_part_pair, 8);
  EXPECT_MEMBER(nestbox_part_pair, a, 0, 4);
  EXPECT_MEMBER(nestbox_part_pair, b, 4, 4);

  EXPECT_SIZE(nestbox_error, 1024);
  EXPECT_MEMBER(nestbox_error, code, 0, 4);
  EXPECT_MEMBER(nestbox_error, message, 4, 1020);
}

TEST_F(CLayout, OfAnswersOfTheWorldIsFrozen) {
  EXPECT_SIZE(nestbox_body_id, 8);
  EXPECT_MEMBER(nestbox_body_id, index, 0, 4);
  EXPECT_MEMBER(nestbox_body_id, generation, 4, 4);

  EXPECT_SIZE(nestbox_body_hit, 72);
  EXPECT_MEMBER(nestbox_body_hit, hit, 0, 64);
  EXPECT_MEMBER(nestbox_body_hit, body, 64, 8);

  EXPECT_SIZE(nestbox_body_gap, 72);
  EXPECT_MEMBER(nestbox_body_gap, gap, 0, 64);
  EXPECT_MEMBER(nestbox_body_gap, body, 64, 8);

  EXPECT_SIZE(nestbox_body_penetration, 64);
  EXPECT_MEMBER(nestbox_body_penetration, penetration, 0, 56);
  EXPECT_MEMBER(nestbox_body_penetration, body, 56, 8);

  EXPECT_SIZE(nestbox_body_passage, 136);
  EXPECT_MEMBER(nestbox_body_passage, body, 128, 8);

  EXPECT_SIZE(nestbox_pair_gap, 72);
  EXPECT_MEMBER(nestbox_pair_gap, pair, 64, 4);

  EXPECT_SIZE(nestbox_body_pair, 16);
  EXPECT_MEMBER(nestbox_body_pair, a, 0, 8);
  EXPECT_MEMBER(nestbox_body_pair, b, 8, 8);
}

TEST_F(CLayout, OfStructsWithPointersIsFrozen) {
  EXPECT_SIZE(nestbox_mesh_view, 48);
  EXPECT_MEMBER(nestbox_mesh_view, vertices, 0, 8);
  EXPECT_MEMBER(nestbox_mesh_view, vertex_count, 8, 8);
  EXPECT_MEMBER(nestbox_mesh_view, vertex_stride, 16, 8);
  EXPECT_MEMBER(nestbox_mesh_view, indices16, 24, 8);
  EXPECT_MEMBER(nestbox_mesh_view, indices32, 32, 8);
  EXPECT_MEMBER(nestbox_mesh_view, index_count, 40, 8);

  EXPECT_SIZE(nestbox_body_pairs, 16);
  EXPECT_MEMBER(nestbox_body_pairs, pairs, 0, 8);
  EXPECT_MEMBER(nestbox_body_pairs, count, 8, 8);

  EXPECT_SIZE(nestbox_touches, 48);
  EXPECT_MEMBER(nestbox_touches, touching, 0, 16);
  EXPECT_MEMBER(nestbox_touches, began, 16, 16);
  EXPECT_MEMBER(nestbox_touches, ended, 32, 16);
}

TEST_F(CLayout, OfPartsIsFrozen) {
  EXPECT_SIZE(nestbox_sphere, 32);
  EXPECT_MEMBER(nestbox_sphere, center, 0, 24);
  EXPECT_MEMBER(nestbox_sphere, radius, 24, 4);

  EXPECT_SIZE(nestbox_capsule, 56);
  EXPECT_MEMBER(nestbox_capsule, b, 24, 24);
  EXPECT_MEMBER(nestbox_capsule, radius, 48, 4);

  EXPECT_SIZE(nestbox_cylinder, 56);
  EXPECT_MEMBER(nestbox_cylinder, b, 24, 24);
  EXPECT_MEMBER(nestbox_cylinder, radius, 48, 4);

  EXPECT_SIZE(nestbox_part, 64);
  EXPECT_MEMBER(nestbox_part, kind, 0, 4);
  EXPECT_MEMBER(nestbox_part, as, 8, 56);
}

// Options may grow at the end, so their sizes are free.
TEST_F(CLayout, OfReleasedOptionsIsFrozen) {
  EXPECT_MEMBER(nestbox_mesh_options, hollow, 0, 1);

  EXPECT_MEMBER(nestbox_body_options, layers, 0, 4);
  EXPECT_MEMBER(nestbox_body_options, collides_with, 4, 4);
  EXPECT_MEMBER(nestbox_body_options, user_data, 8, 8);

  EXPECT_MEMBER(nestbox_filter, layers, 0, 4);
  EXPECT_MEMBER(nestbox_filter, ignore, 4, 8);
}

}  // namespace
}  // namespace c_tests
