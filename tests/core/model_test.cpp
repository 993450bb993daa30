// What goes into a model, and what comes back out.
#include "core/checks.hpp"
#include "support/float_traps.hpp"

namespace core_test {
namespace {

Result<Model> cube_with(const Vec3& vertex) {
  Mesh mesh = cube();
  mesh.vertices[5] = vertex;
  return Model::from_mesh(mesh);
}

Result<Model> boxes_with(const Box& box) { return Model::from_boxes(std::array{Box{}, box}); }

TEST(Model, ABadMeshGetsAnErrorThatNamesTheElement) {
  const support::MaskedFloatTraps masked;
  using enum ErrorCode;
  Mesh mesh = cube();
  mesh.triangles[11][2] = 8;
  expect_error(Model::from_mesh(mesh), invalid_input,
               "triangle 11 uses vertex 8, but there are only 8 vertices");
  expect_error(Model::from_mesh({mesh.vertices, {}}), invalid_input, "there are no triangles");
  expect_error(cube_with({0, not_a_number, 0}), invalid_input, "vertex 5 is NaN or infinite");
  expect_error(cube_with({0, 0, -infinity}), invalid_input, "vertex 5 is NaN or infinite");
  expect_error(cube_with({-2e15F, 0, 0}), too_large, "vertex 5 has a coordinate beyond 1e15");
}

TEST(Model, ABadBoxGetsAnErrorThatNamesIt) {
  using enum ErrorCode;
  expect_error(Model::from_boxes({}), invalid_input, "there are no boxes");
  expect_error(boxes_with({{not_a_number, 0, 0}}), invalid_input,
               "box 1 has a center that is NaN or infinite");
  expect_error(boxes_with({{}, {1, -1, 1}}), invalid_input,
               "box 1 has a negative, NaN or infinite size");
  expect_error(boxes_with({{}, {}, {0, 0, 0, 0}}), invalid_input,
               "box 1 has an all-zero, NaN or infinite rotation");
  expect_error(boxes_with({{0, 1e300, 0}}), too_large, "box 1 has a coordinate beyond 1e15");
}

TEST(Model, UnusedVerticesDoNotCount) {
  Mesh mesh = cube();
  mesh.vertices.insert(mesh.vertices.end(), {{not_a_number, 0, 0}, {50, 50, 50}});
  EXPECT_EQ(solid(mesh).bound().half_size, Vec3(1, 1, 1));
  EXPECT_EQ(solid(mesh).mesh().vertices.size(), 8);
}

TEST(Model, GivesItsTrianglesBackInTheCallersOrder) {
  Random random(1);
  Mesh given = joined(joined(sphere_mesh(), soup(random, 100)), sphere_mesh());
  for (Triangle& triangle : given.triangles) {
    std::swap(triangle, given.triangles[random.bits() % given.triangles.size()]);
  }
  const Model model = solid(given);
  const Mesh back = model.mesh();
  ASSERT_EQ(back.triangles.size(), given.triangles.size());
  for (std::size_t part = 0; part < back.triangles.size(); ++part) {
    for (int i = 0; i < 3; ++i) {
      ASSERT_EQ(back.vertices[back.triangles[part][i]], given.vertices[given.triangles[part][i]]);
      ASSERT_EQ(model.triangle(part).value()[i], given.vertices[given.triangles[part][i]]);
    }
  }
  EXPECT_EQ(back.vertices.size(), (12 * 11 + 2) + 300) << "one for each position";
  EXPECT_TRUE(model.boxes().empty());
  EXPECT_FALSE(model.triangle(given.triangles.size()));
  EXPECT_FALSE(model.triangle(no_part));
}

// Over a few vertices, triangles repeat, lie back to back, share an edge by threes, or have no
// area.
TEST(Model, KeepsEveryTriangleOfATangle) {
  Random random(3);
  for (int trial = 0; trial < 200; ++trial) {
    Mesh given{std::vector<Vec3>(random.integer(1, 12)),
               std::vector<Triangle>(random.integer(1, 90))};
    for (Vec3& vertex : given.vertices) vertex = random.vector(-1, 1);
    for (Triangle& triangle : given.triangles) {
      for (std::uint32_t& corner : triangle) corner = random.bits() % given.vertices.size();
    }
    const Model model = hollow(given);
    for (std::uint32_t part = 0; part < given.triangles.size(); ++part) {
      const auto [a, b, c] = given.triangles[part];
      ASSERT_EQ(model.triangle(part),
                (std::array{given.vertices[a], given.vertices[b], given.vertices[c]}));
    }
    ASSERT_EQ(overlapping_parts(Sphere{{}, 2}, model.at({}), {}), given.triangles.size());
  }
}

TEST(Model, GivesItsBoxesBackAsTheyCame) {
  Random random(2);
  const std::vector<Box> given = box_soup(random, 50);
  const Model model = box_model(given);
  EXPECT_TRUE(std::ranges::equal(model.boxes(), given, [](const Box& a, const Box& b) {
    return a.center == b.center && a.half_size == b.half_size && a.rotation == b.rotation;
  }));
  EXPECT_TRUE(model.mesh().triangles.empty());
  EXPECT_FALSE(model.triangle(0));
}

TEST(Model, AnInstanceLivesAsLongAsAnyCopyOfItsModel) {
  std::optional<Model> original = solid(cube());
  const Instance instance = original->at({});
  const Model copy = *original;
  original.reset();
  EXPECT_TRUE(contains(instance, {0, 0, 0}));
}

TEST(Model, ThousandsOfCopiesOfOneTriangleAreAllHit) {
  const Model model =
      solid({{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, std::vector<Triangle>(5000, {0, 1, 2})});
  const Ray ray{{0.25, 0.25, 1}, {0, 0, -1}};
  EXPECT_EQ(raycast(ray, model.at({})).value().part, 0);
  EXPECT_EQ(raycast_all(ray, model.at({}), {}), 5000);
}

// Each split takes off only a few of these, which makes the tree as deep as it may get.
TEST(Model, NestedTrianglesOfEverySizeAreAllHit) {
  Mesh mesh;
  for (int step = 0; step < 1063; ++step) {  // From 1e-30 to 1e14.
    const auto size = static_cast<float>(1e-30 * std::pow(1.1, step));
    mesh = joined(std::move(mesh), {{{size, 0, 0}, {0, size, 0}, {0, 0, size}}, {{0, 1, 2}}});
  }
  const Model model = hollow(mesh);
  EXPECT_EQ(raycast_all({{}, {1, 1, 1}}, model.at({}), {}), mesh.triangles.size());
}

}  // namespace
}  // namespace core_test
