// Parts of every kind, into a model and out again.
#include "mirror.hpp"

namespace c_tests {
namespace {

const Vec3 tetrahedron[] = {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}};
const std::uint16_t tetrahedron_indices[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};

std::vector<nestbox_part> one_of_each() {
  const nestbox_mesh_view hull{.vertices = tetrahedron,
                               .vertex_count = 4,
                               .indices16 = tetrahedron_indices,
                               .index_count = 12};
  return {{NESTBOX_PART_BOX, {.box = {{9, 0, 0}, {1, 2, 3}, {1, 2, 3, 4}}}},
          {NESTBOX_PART_SPHERE, {.sphere = {{-4, 5, 6}, 0.25F}}},
          {NESTBOX_PART_CAPSULE, {.capsule = {{0, -5, 0}, {2, -2, 6}, 0.5F}}},
          {NESTBOX_PART_CYLINDER, {.cylinder = {{8, 9, 0}, {9, 4, 8}, 0.75F}}},
          {NESTBOX_PART_HULL, {.hull = hull}}};
}

TEST(CParts, MakeTheCppModelAndComeBack) {
  const std::vector<Part> expected{Box{{9, 0, 0}, {1, 2, 3}, {1, 2, 3, 4}},
                                   Sphere{{-4, 5, 6}, 0.25F}, Capsule{{0, -5, 0}, {2, -2, 6}, 0.5F},
                                   Cylinder{{8, 9, 0}, {9, 4, 8}, 0.75F},
                                   Hull{{{std::begin(tetrahedron), std::end(tetrahedron)},
                                         {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}}}};
  const std::vector<std::byte> bytes = Model::from_parts(expected)->to_bytes();
  const auto model = own(nestbox_model_from_parts(one_of_each().data(), 5, nullptr));
  EXPECT_TRUE(bytes_in(model) == bytes);
  EXPECT_EQ(nestbox_model_boxes(model.get(), nullptr, 0), 0U);

  nestbox_part parts[5] = {};
  EXPECT_EQ(nestbox_model_parts(model.get(), parts, 4), 5U);
  EXPECT_EQ(parts[4].kind, 0U);
  EXPECT_EQ(nestbox_model_parts(model.get(), parts, 5), 5U);
  EXPECT_TRUE(bytes_in(own(nestbox_model_from_parts(parts, 5, nullptr))) == bytes);
  EXPECT_EQ(nestbox_model_parts(nullptr, parts, 5), 0U);
}

TEST(CParts, ABadOneIsNamed) {
  nestbox_error error;
  const auto refuses = [&error](const auto& spoil) {
    std::vector<nestbox_part> parts = one_of_each();
    spoil(parts[4]);
    return own(nestbox_model_from_parts(parts.data(), parts.size(), &error)) == nullptr;
  };
  EXPECT_TRUE(refuses([](nestbox_part& part) { part = {}; }));
  EXPECT_TRUE(says(error, NESTBOX_INVALID_INPUT, "part 4: its kind"));
  EXPECT_TRUE(refuses([](nestbox_part& part) { part.as.hull.vertices = nullptr; }));
  EXPECT_TRUE(says(error, NESTBOX_INVALID_INPUT, "part 4: the positions are null"));
  EXPECT_TRUE(refuses([](nestbox_part& part) { part.as.hull.index_count = 9; }));
  EXPECT_TRUE(says(error, NESTBOX_INVALID_INPUT, "not closed"));
  EXPECT_EQ(nestbox_model_from_parts(nullptr, 5, nullptr), nullptr);
}

}  // namespace
}  // namespace c_tests
