#include <gtest/gtest.h>
#include <nestbox/nestbox.h>

#include <memory>
#include <nestbox/read_scene.hpp>

namespace c_tests {
namespace {

TEST(CScene, IsTheCppSceneAndPosesAsItDoes) {
  const char* path = NESTBOX_SOURCE_DIR "/tests/fuzz/inputs/gltf/clips.gltf";
  const nestbox::Scene expected = *nestbox::read_scene(path);
  const std::shared_ptr<nestbox_scene> scene(nestbox_read_scene(path, nullptr, nullptr),
                                             nestbox_scene_destroy);
  const nestbox_scene_view view = nestbox_scene_get_view(scene.get());
  ASSERT_TRUE(view.node_count == 4 && view.material_count == 1 && view.clip_count == 3 &&
              view.mesh.vertex_count == 8);
  EXPECT_STREQ(view.nodes[3].name, "Sword");
  EXPECT_STREQ(view.materials[0], "Steel");
  EXPECT_STREQ(view.clips[2].name, "Cubic");
  EXPECT_TRUE(view.nodes[3].parent == 2 && view.nodes[3].mesh == 1 &&
              view.nodes[3].matrix[12] == 4 && view.clips[2].duration == 2);
  EXPECT_TRUE(view.node_of_triangle[7] == 3 && view.material_of_triangle[0] == NESTBOX_SCENE_NONE &&
              view.bone_of_vertex[2] == 2 && view.meters_per_unit == 1 && view.up == NESTBOX_UP_Y &&
              view.to_y_up[5] == 1);

  std::vector<nestbox::Matrix4> frames(4);
  std::vector<nestbox::Vec3> points(8);
  ASSERT_TRUE(expected.pose(2, 0.7F, frames, points));
  float bones[4 * 16];
  nestbox_vec3 vertices[8];
  ASSERT_TRUE(nestbox_scene_pose(scene.get(), 2, 0.7F, bones, 4, vertices, 8));
  EXPECT_TRUE(bones[3 * 16 + 13] == frames[3][13] && vertices[7].z == points[7].z);
  EXPECT_TRUE(nestbox_scene_pose(scene.get(), 2, 0.7F, bones, 4, nullptr, 8));
  EXPECT_FALSE(nestbox_scene_pose(scene.get(), 2, 0.7F, bones, 3, vertices, 8));

  const nestbox_scene_options options{.still = true};
  const std::shared_ptr<nestbox_scene> still(nestbox_read_scene(path, &options, nullptr),
                                             nestbox_scene_destroy);
  EXPECT_TRUE(still && nestbox_scene_get_view(still.get()).clip_count == 0);
}

using OwnedCollider = std::unique_ptr<nestbox_scene_collider, void (*)(nestbox_scene_collider*)>;

TEST(CScene, IsBakedAndScored) {
  const std::shared_ptr<nestbox_scene> scene(
      nestbox_read_scene(NESTBOX_SOURCE_DIR "/tests/fuzz/inputs/gltf/clips.gltf", nullptr, nullptr),
      nestbox_scene_destroy);
  const nestbox_part_options options{.max_parts = 1};
  const size_t clips[] = {1, 9};
  const OwnedCollider animated(nestbox_bake_animated(scene.get(), &options, clips, 1, nullptr),
                               nestbox_scene_collider_destroy);
  EXPECT_EQ(nestbox_scene_collider_parts(animated.get(), nullptr, nullptr, 0), 1U);
  nestbox_animated_score score;
  ASSERT_TRUE(nestbox_score_animated(scene.get(), animated.get(), clips, 1, &score, nullptr));
  EXPECT_TRUE(score.poses == 62 && score.poses_with_holes == 0 && score.phantom_hits > 0);

  // The skin leaves the part that was baked around it at rest.
  const OwnedCollider still(nestbox_bake_per_node(scene.get(), &options, nullptr),
                            nestbox_scene_collider_destroy);
  EXPECT_EQ(nestbox_scene_collider_nodes(still.get(), nullptr, 0), 2U);
  ASSERT_TRUE(nestbox_score_animated(scene.get(), still.get(), clips, 1, &score, nullptr));
  EXPECT_TRUE(score.poses_with_holes > 0 && score.clip == 1 && score.hole_triangle < 8);

  nestbox_error error;
  EXPECT_EQ(nestbox_bake_animated(scene.get(), nullptr, clips, 2, &error), nullptr);
  EXPECT_STREQ(error.message, "there is no clip 9: the scene has 3");
  EXPECT_EQ(nestbox_bake_animated(scene.get(), nullptr, nullptr, 1, nullptr), nullptr);
  EXPECT_FALSE(nestbox_score_animated(scene.get(), nullptr, nullptr, 0, &score, nullptr));
}

TEST(CScene, NullIsAnErrorOrEmpty) {
  nestbox_error error;
  EXPECT_EQ(nestbox_read_scene(nullptr, nullptr, &error), nullptr);
  EXPECT_EQ(error.code, NESTBOX_INVALID_INPUT);
  EXPECT_EQ(nestbox_bake_per_node(nullptr, nullptr, nullptr), nullptr);
  EXPECT_EQ(nestbox_bake_animated(nullptr, nullptr, nullptr, 0, nullptr), nullptr);
  EXPECT_EQ(nestbox_scene_get_view(nullptr).node_count, 0U);
  EXPECT_FALSE(nestbox_scene_pose(nullptr, 0, 0, nullptr, 0, nullptr, 0));
}

}  // namespace
}  // namespace c_tests
