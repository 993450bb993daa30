#include "mirror.hpp"

namespace c_tests {
namespace {

std::vector<std::byte> bytes_of(const OwnedModel& model) {
  std::vector<std::byte> bytes(nestbox_model_to_bytes(model.get(), nullptr, 0, nullptr));
  nestbox_model_to_bytes(model.get(), bytes.data(), bytes.size(), nullptr);
  return bytes;
}

TEST(CModel, TakesStridedVerticesAndShortIndices) {
  const Mesh torus = support::torus();
  std::vector<float> vertices;
  std::vector<std::uint16_t> indices;
  for (const Vec3& v : torus.vertices) vertices.insert(vertices.end(), {v.x, v.y, v.z, 7, 7});
  for (const Triangle& t : torus.triangles) indices.insert(indices.end(), t.begin(), t.end());
  const nestbox_mesh_view view{vertices.data(), torus.vertices.size(), 20, indices.data(),
                               nullptr,         indices.size()};
  nestbox_error error{9, "stale"};
  const auto model = own(nestbox_model_from_mesh(&view, nullptr, &error));
  EXPECT_EQ(error.code, NESTBOX_OK);
  EXPECT_STREQ(error.message, "");
  EXPECT_TRUE(bytes_of(model) == support::solid(torus).to_bytes());
  EXPECT_TRUE(same(nestbox_model_bound(model.get()), support::solid(torus).bound()));
  EXPECT_TRUE(nestbox_model_has_inside(model.get()));

  nestbox_vec3 corners[3];
  ASSERT_TRUE(nestbox_model_triangle(model.get(), 7, corners));
  EXPECT_FALSE(nestbox_model_triangle(model.get(), NESTBOX_NO_PART, corners));
  EXPECT_FALSE(nestbox_model_triangle(nullptr, 0, corners));
  for (int i = 0; i < 3; ++i) {
    EXPECT_EQ(Vec3(corners[i].x, corners[i].y, corners[i].z),
              torus.vertices[torus.triangles[7][i]]);
  }

  const auto mesh = own(nestbox_model_mesh(model.get(), nullptr));
  const nestbox_mesh_view again = nestbox_mesh_get_view(mesh.get());
  const nestbox_mesh_options hollow{.hollow = true};
  EXPECT_TRUE(bytes_of(own(nestbox_model_from_mesh(&again, &hollow, nullptr))) ==
              support::hollow(torus).to_bytes());
}

TEST(CModel, HeightsMakeTheSameField) {
  const std::array<float, 6> heights{0, 1, 2, 3, 4, 5};
  nestbox_error error;
  EXPECT_TRUE(bytes_of(own(nestbox_model_from_heights(heights.data(), 6, 3, &error))) ==
              Model::from_heights(heights, 3)->to_bytes());
  EXPECT_EQ(nestbox_model_from_heights(heights.data(), 6, 4, &error), nullptr);
  EXPECT_STREQ(error.message, "6 heights do not fill rows of 4");
  EXPECT_EQ(nestbox_model_from_heights(nullptr, 6, 3, &error), nullptr);
  EXPECT_EQ(error.code, NESTBOX_INVALID_INPUT);
}

TEST(CModel, BoxesSurviveBytes) {
  Random random(1);
  const std::vector<Box> boxes = support::box_soup(random, 3);
  const nestbox_box given[] = {c(boxes[0]), c(boxes[1]), c(boxes[2])};
  std::vector<std::byte> bytes = bytes_of(own(nestbox_model_from_boxes(given, 3, nullptr)));
  const auto model = own(nestbox_model_from_bytes(bytes.data(), bytes.size(), nullptr));
  nestbox_box two[2];
  EXPECT_EQ(nestbox_model_boxes(model.get(), two, 2), 3U);
  EXPECT_TRUE(same_list(two, 2, boxes));

  nestbox_error error;
  EXPECT_EQ(nestbox_model_to_bytes(model.get(), bytes.data(), bytes.size() - 1, &error), 0U);
  EXPECT_TRUE(says(error, NESTBOX_INVALID_INPUT, "the model needs"));
  EXPECT_EQ(nestbox_model_from_bytes(bytes.data(), bytes.size() - 1, &error), nullptr);
  EXPECT_EQ(error.code, NESTBOX_INVALID_INPUT);
}

TEST(CModel, NamesWhatIsWrongWithAMesh) {
  const Mesh cube = support::cube();
  const auto refuses = [&](std::string_view words, void (*spoil)(nestbox_mesh_view&)) {
    nestbox_mesh_view view = c(cube);
    spoil(view);
    nestbox_error error;
    return !own(nestbox_model_from_mesh(&view, nullptr, &error)) &&
           says(error, NESTBOX_INVALID_INPUT, words);
  };
  static const std::uint16_t short_indices[36] = {};
  EXPECT_TRUE(refuses("null", [](nestbox_mesh_view& view) { view.vertices = nullptr; }));
  EXPECT_TRUE(refuses("stride", [](nestbox_mesh_view& view) { view.vertex_stride = 3; }));
  EXPECT_TRUE(refuses("exactly one", [](nestbox_mesh_view& view) { view = {}; }));
  EXPECT_TRUE(
      refuses("exactly one", [](nestbox_mesh_view& view) { view.indices16 = short_indices; }));
  EXPECT_TRUE(refuses("35", [](nestbox_mesh_view& view) { view.index_count = 35; }));
  EXPECT_TRUE(refuses("7", [](nestbox_mesh_view& view) { view.vertex_count = 7; }));
}

TEST(CModel, NullIsAnErrorOrNothing) {
  EXPECT_FALSE(nestbox_model_from_mesh(nullptr, nullptr, nullptr) ||
               nestbox_model_from_boxes(nullptr, 5, nullptr) ||
               nestbox_model_from_bytes(nullptr, 5, nullptr) ||
               nestbox_model_mesh(nullptr, nullptr) ||
               nestbox_model_to_bytes(nullptr, nullptr, 0, nullptr) ||
               nestbox_model_boxes(nullptr, nullptr, 5) || nestbox_model_has_inside(nullptr) ||
               nestbox_mesh_get_view(nullptr).index_count ||
               nestbox_transform_from_matrix(nullptr, nullptr, nullptr));
  EXPECT_LT(nestbox_model_bound(nullptr).half_size.x, 0);
  nestbox_model_destroy(nullptr);
  nestbox_mesh_destroy(nullptr);
}

TEST(CPoses, MatchTheCppOnes) {
  Random random(2);
  const Transform from = random.pose(), to = random.pose();
  const nestbox_transform c_from = c(from), c_to = c(to), zeroed{};
  const nestbox_motion motion = nestbox_motion_between(&c_from, &c_to);
  EXPECT_TRUE(same(motion, motion_between(from, to)) && nestbox_motion_is_valid(&motion));
  EXPECT_TRUE(
      same(nestbox_advance(&c_from, &motion, 0.3F), advance(from, motion_between(from, to), 0.3F)));
  EXPECT_TRUE(nestbox_transform_is_valid(&c_from) && !nestbox_transform_is_valid(&zeroed));
  EXPECT_TRUE(same(nestbox_make_box({1, 2, 3}, {4, 5, 6}), Box{{1, 2, 3}, {4, 5, 6}}));

  double matrix[] = {2, 0, 0, 0, 0, 3, 0, 0, 0, 0, 4, 0, 5, 6, 7, 1};
  nestbox_transform pose;
  nestbox_error error;
  EXPECT_TRUE(nestbox_transform_from_matrix(matrix, &pose, &error) &&
              same(pose, Transform{{5, 6, 7}, {}, {2, 3, 4}}));
  matrix[1] = 1;
  EXPECT_FALSE(nestbox_transform_from_matrix(matrix, &pose, &error));
  EXPECT_TRUE(says(error, NESTBOX_INVALID_INPUT, "shear"));
}

}  // namespace
}  // namespace c_tests
