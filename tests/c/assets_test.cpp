// Baking and reading.
#include <nestbox/bake.hpp>
#include <nestbox/io.hpp>
#include <stdexcept>

#include "mirror.hpp"

namespace c_tests {
namespace {

TEST(CBake, GivesTheCppBoxesAndScore) {
  const Mesh mesh = support::torus(5);
  const nestbox_mesh_view view = c(mesh);
  nestbox_box boxes[2];
  const std::vector<Box> expected = *bake_boxes(mesh, {.max_boxes = 2});
  ASSERT_EQ(nestbox_bake_boxes(&view, nullptr, boxes, 2, nullptr), 2U);
  EXPECT_TRUE(same_list(boxes, 2, expected));

  nestbox_box_score score;
  const BoxScore half = *score_boxes(mesh, std::span(expected).first(1));
  ASSERT_TRUE(nestbox_score_boxes(&view, boxes, 1, &score, nullptr) && half.hole);
  EXPECT_TRUE(score.coverage == half.coverage && score.phantom_hits == half.phantom_hits &&
              score.slack == half.slack && score.has_hole &&
              score.hole_triangle == half.hole->triangle &&
              same(score.hole_point, half.hole->point));

  const nestbox_bake_options loose{.tolerance = 9};
  EXPECT_EQ(nestbox_bake_boxes(&view, &loose, boxes, 2, nullptr), 1U);
}

TEST(CBake, GivesTheCppPartsAndScore) {
  const Mesh mesh = support::torus(5);
  const nestbox_mesh_view view = c(mesh);
  const nestbox_part_options options{.shapes = NESTBOX_PART_CAPSULE | NESTBOX_PART_HULL,
                                     .max_parts = 2,
                                     .hull_vertices = 8,
                                     .hollow = true,
                                     .mirror = NESTBOX_MIRROR_Y};
  const std::vector<Part> expected = *bake_parts(mesh, {.shapes = {.capsule = true, .hull = true},
                                                        .max_parts = 2,
                                                        .hull_vertices = 8,
                                                        .hollow = true,
                                                        .mirror = Mirror::y});
  const auto model = own(nestbox_bake_parts(&view, &options, nullptr));
  EXPECT_TRUE(bytes_in(model) == Model::from_parts(expected)->to_bytes());

  nestbox_part parts[2];
  const std::size_t count = nestbox_model_parts(model.get(), parts, 2);
  const nestbox_mesh_options hollow{true};
  nestbox_box_score score;
  ASSERT_TRUE(count <= 2 && nestbox_score_parts(&view, parts, count, &hollow, &score, nullptr));
  const BoxScore right = *score_parts(mesh, expected, {.hollow = true});
  EXPECT_TRUE(!score.has_hole && score.phantom_hits == right.phantom_hits &&
              score.slack == right.slack);
}

TEST(CBake, ZeroedPartOptionsMeanBoxesAndBadOnesAreNamed) {
  const Mesh cube = support::cuboid({0, 0, 0}, {1, 2, 3});
  const nestbox_mesh_view view = c(cube);
  EXPECT_EQ(nestbox_model_boxes(own(nestbox_bake_parts(&view, nullptr, nullptr)).get(), nullptr, 0),
            1U);

  nestbox_error error;
  const auto refuses = [&](const nestbox_part_options& options) {
    return own(nestbox_bake_parts(&view, &options, &error)) == nullptr;
  };
  EXPECT_TRUE(refuses({.shapes = 32}) && says(error, NESTBOX_INVALID_INPUT, "shapes"));
  EXPECT_TRUE(refuses({.mirror = 4}) && says(error, NESTBOX_INVALID_INPUT, "mirror"));
  EXPECT_TRUE(refuses({.progress = [](void*, float) { return false; }}) &&
              says(error, NESTBOX_CANCELED, "canceled"));
}

TEST(CBake, GivesTheCppHull) {
  Random random(6);
  std::vector<Vec3> points(100);
  for (Vec3& point : points) point = random.direction();
  for (const int limit : {0, 9}) {
    const auto hull = own(nestbox_convex_hull(&points[0].x, 100, 0, limit, nullptr));
    const nestbox_mesh_view view = nestbox_mesh_get_view(hull.get());
    const auto* const first = static_cast<const Vec3*>(view.vertices);
    EXPECT_TRUE(std::vector(first, first + view.vertex_count) ==
                convex_hull(points, limit == 0 ? 64 : limit)->mesh.vertices);
  }
  EXPECT_EQ(nestbox_convex_hull(nullptr, 100, 0, 0, nullptr), nullptr);
}

TEST(CBake, FitsABoxToStridedPoints) {
  Random random(6);
  std::vector<Vec3> points, spaced;
  for (int i = 0; i < 20; ++i) {
    points.push_back(random.vector(-1, 1));
    spaced.insert(spaced.end(), {points.back(), Vec3(9, 9, 9)});
  }
  nestbox_box box;
  const nestbox_vec3 up{0, 1, 0};
  EXPECT_TRUE(nestbox_fit_box(&spaced[0].x, 20, 24, nullptr, &box, nullptr) &&
              same(box, *fit_box(points)));
  EXPECT_TRUE(nestbox_fit_box(&points[0].x, 20, 0, &up, &box, nullptr) &&
              same(box, *fit_upright_box(points, {0, 1, 0})));
  EXPECT_FALSE(nestbox_fit_box(nullptr, 20, 0, nullptr, &box, nullptr));
}

TEST(CBake, ACallbackCanCancelAndItsExceptionStopsHere) {
  const Mesh mesh = support::torus(5);
  const nestbox_mesh_view view = c(mesh);
  nestbox_error error;
  int calls = 0;
  nestbox_bake_options options{
      .progress = [](void* count, float) { return ++*static_cast<int*>(count) < 2; },
      .context = &calls};
  EXPECT_EQ(nestbox_bake_boxes(&view, &options, nullptr, 4, &error), 0U);
  EXPECT_TRUE(calls == 2 && says(error, NESTBOX_CANCELED, "canceled"));

  options.progress = [](void*, float) -> bool {
    std::string message;
    for (int i = 0; i < 1000; ++i) message += "\xC3\xA9";
    throw std::runtime_error(message);
  };
  EXPECT_EQ(nestbox_bake_boxes(&view, &options, nullptr, 4, &error), 0U);
  EXPECT_EQ(error.code, NESTBOX_UNEXPECTED);
  EXPECT_EQ(std::string_view(error.message).size(), 1018U);  // Cut between two characters.
}

TEST(CRead, ReadsMeshesAndColliders) {
  const char* ship = NESTBOX_SOURCE_DIR "/assets/ships/mule.obj";
  const auto mesh = own(nestbox_read_mesh(ship, nullptr));
  EXPECT_EQ(nestbox_mesh_get_view(mesh.get()).index_count, 3 * read_mesh(ship)->triangles.size());
  const auto model = own(
      nestbox_read_collider(NESTBOX_SOURCE_DIR "/tests/fuzz/inputs/json/two-boxes.json", nullptr));
  EXPECT_EQ(nestbox_model_boxes(model.get(), nullptr, 0), 2U);

  nestbox_error error;
  EXPECT_FALSE(nestbox_read_mesh(nullptr, nullptr) || nestbox_read_collider(nullptr, nullptr) ||
               nestbox_read_mesh("missing.obj", &error));
  EXPECT_TRUE(says(error, NESTBOX_FILE_ACCESS, "missing.obj"));
}

}  // namespace
}  // namespace c_tests
