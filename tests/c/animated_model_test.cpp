// Animated models.
#include "mirror.hpp"

namespace c_tests {
namespace {

auto own_animated(nestbox_animated_model* model) {
  return std::unique_ptr<nestbox_animated_model, decltype(&nestbox_animated_model_destroy)>(
      model, nestbox_animated_model_destroy);
}

/// Of a ray along x from the origin.
float distance_to(const nestbox_shape& shape) {
  const nestbox_ray ray = nestbox_make_ray({}, {1, 0, 0});
  nestbox_hit hit;
  return nestbox_raycast(&ray, &shape, &hit) ? hit.t : infinity;
}

TEST(CAnimatedModel, PartsFollowTheirBones) {
  const nestbox_part ball{NESTBOX_PART_SPHERE, {.sphere = {{3, 0, 0}, 1}}};
  const std::uint32_t bone = 1;
  auto model = own_animated(nestbox_animated_model_from_parts(&ball, &bone, 1, nullptr));
  const nestbox_shape shape = nestbox_animated_model_at(model.get(), nullptr);
  EXPECT_EQ(distance_to(shape), 2);

  const Matrix4 bones[] = {{}, {2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 10, 0, 0, 1}};
  EXPECT_TRUE(nestbox_animated_model_set_bones(model.get(), bones[0].data(), 2));
  EXPECT_FALSE(nestbox_animated_model_set_bones(model.get(), bones[0].data(), 1));
  EXPECT_FALSE(nestbox_animated_model_set_bones(model.get(), nullptr, 2));
  EXPECT_FALSE(nestbox_animated_model_set_bones(nullptr, bones[0].data(), 2));
  EXPECT_EQ(distance_to(shape), 14);

  const auto copy = own_animated(nestbox_animated_model_clone(model.get(), nullptr));
  model.reset();
  const nestbox_transform back = c(Transform{{-4, 0, 0}});
  EXPECT_EQ(distance_to(nestbox_animated_model_at(copy.get(), &back)), 10);
}

TEST(CAnimatedModel, AMeshFollowsItsVertices) {
  const Mesh cube = support::cube();
  const nestbox_mesh_view view = c(cube);
  const nestbox_mesh_options hollow{.hollow = true};
  const auto model = own_animated(nestbox_animated_model_from_mesh(&view, &hollow, nullptr));
  const nestbox_shape shape = nestbox_animated_model_at(model.get(), nullptr);
  EXPECT_EQ(distance_to(shape), 1);

  std::vector<std::array<float, 5>> padded;
  for (const Vec3& v : cube.vertices) padded.push_back({v.x + 7, v.y, v.z});
  EXPECT_TRUE(nestbox_animated_model_set_vertices(model.get(), padded.data(), 8, 20));
  EXPECT_FALSE(nestbox_animated_model_set_vertices(model.get(), padded.data(), 8, 5));
  EXPECT_FALSE(nestbox_animated_model_set_vertices(model.get(), padded.data(), 7, 20));
  EXPECT_FALSE(nestbox_animated_model_set_vertices(model.get(), nullptr, 8, 0));
  EXPECT_FALSE(nestbox_animated_model_set_vertices(nullptr, padded.data(), 8, 20));
  EXPECT_EQ(distance_to(shape), 6);
  EXPECT_TRUE(nestbox_animated_model_set_vertices(model.get(), cube.vertices.data(), 8, 0));
  EXPECT_EQ(distance_to(shape), 1);
}

TEST(CAnimatedModel, NullIsAnErrorOrHitsNothing) {
  const nestbox_part ball{NESTBOX_PART_SPHERE, {.sphere = {{}, 1}}};
  const std::uint32_t bone = 0;
  nestbox_error error;
  EXPECT_EQ(own_animated(nestbox_animated_model_from_parts(&ball, nullptr, 1, &error)), nullptr);
  EXPECT_TRUE(says(error, NESTBOX_INVALID_INPUT, "the bones of the parts are null"));
  EXPECT_EQ(own_animated(nestbox_animated_model_from_parts(nullptr, &bone, 1, &error)), nullptr);
  EXPECT_TRUE(says(error, NESTBOX_INVALID_INPUT, "there are no parts"));
  EXPECT_EQ(own_animated(nestbox_animated_model_from_mesh(nullptr, nullptr, &error)), nullptr);
  EXPECT_TRUE(says(error, NESTBOX_INVALID_INPUT, "the mesh is null"));
  EXPECT_EQ(own_animated(nestbox_animated_model_clone(nullptr, &error)), nullptr);
  EXPECT_TRUE(says(error, NESTBOX_INVALID_INPUT, "the model is null"));
  EXPECT_EQ(distance_to(nestbox_animated_model_at(nullptr, nullptr)), infinity);
}

}  // namespace
}  // namespace c_tests
