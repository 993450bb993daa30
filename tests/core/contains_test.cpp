// One point against each kind of shape.
#include "core/checks.hpp"

namespace core_test {
namespace {

constexpr int points_per_round = 100;

TEST(Contains, AClosedMeshHoldsWhatItWindsAround) {
  in_every_setting(10, [](const Setting& setting, Random& random) {
    const Mesh mesh = setting.fitted(closed_mesh(random));
    const Model model = solid(mesh);
    const Transform pose = setting.pose(random);
    const Scene scene(mesh, pose);
    for (int i = 0; i < points_per_round; ++i) {
      const Point point = setting.point(random, pose);
      // Within the touch tolerance, which a pose can stretch, either answer is right.
      if (scene.touches_any(point, 1e-6 * setting.world_size())) continue;
      ASSERT_EQ(contains(model.at(pose), point), scene.winding(point) > 0.5) << i;
    }
  });
}

TEST(Contains, AMeshWithHolesHoldsWhatItClearlyWindsAround) {
  int clear = 0, wrong = 0;
  in_every_setting(10, [&](const Setting& setting, Random& random) {
    Mesh mesh = setting.fitted(closed_mesh(random));
    std::erase_if(mesh.triangles, [&](const Triangle&) { return random.one_in(12); });
    const Model model = solid(mesh);
    const Transform pose = setting.pose(random);
    const Scene unposed(mesh, {});
    for (int i = 0; i < points_per_round; ++i) {
      const Point point = setting.point(random, {});
      const double winding = unposed.winding(point);
      if (winding > 0.25 && winding < 0.75) continue;
      ++clear;
      wrong += contains(model.at(pose), reference::placed(pose, point)) != (winding > 0.5);
    }
  });
  EXPECT_LE(wrong, clear / 1000) << "of " << clear;
}

TEST(Contains, ABoxModelHoldsWhatAnyOfItsBoxesDoes) {
  in_every_setting(10, [](const Setting& setting, Random& random) {
    const std::vector<Box> boxes = setting.fitted(box_soup(random, random.integer(1, 80)));
    const Model model = box_model(boxes);
    const Transform pose = setting.pose(random);
    const Scene scene(boxes, pose);
    for (int i = 0; i < points_per_round; ++i) {
      const Point point = setting.point(random, pose);
      ASSERT_EQ(contains(model.at(pose), point), scene.touches_any(point)) << i;
    }
  });
}

TEST(Contains, PrimitivesAgreeWithTheReference) {
  Random random(1);
  for (int round = 0; round < 5000; ++round) {
    const Point around = random.one_in(2) ? random.far_position() : Point{};
    const Point point = around + random.vector(-1, 1);
    const Box box = random.box(0.2F, around);
    const Capsule capsule = random.capsule(0.2F, around);
    const Sphere sphere = random.sphere(0.2F, around);
    const Scene scene(std::array{Box{{}, box.half_size}}, {box.center, box.rotation});
    ASSERT_EQ(contains(box, point), scene.touches_any(point));
    ASSERT_EQ(contains(capsule, point),
              length(reference::offset_from_axis(capsule, point)) <= capsule.radius);
    ASSERT_EQ(contains(sphere, point), length(Vector(point) - sphere.center) <= sphere.radius);
    ASSERT_TRUE(contains(point, point));
    ASSERT_FALSE(contains(point, around));
  }
}

// The grid of cells must know of every triangle, however large, thin or slanted.
TEST(Contains, ASolidEndsExactlyAtItsSurface) {
  Random random(2);
  for (int round = 0; round < 100; ++round) {
    Mesh shards;
    for (int count = random.integer(1, 4); count > 0; --count) {
      const Transform pose{random.vector(-1, 1), random.rotation(), random.vector(0.01F, 1)};
      Mesh shard = random.one_in(2) ? cube() : sphere_mesh(random.integer(3, 12));
      for (Vec3& v : shard.vertices) v = Vector(reference::placed(pose, v)).rounded();
      shards = joined(shards, shard);
    }
    const Model model = solid(shards), surface = hollow(shards);
    const Scene scene(shards, {});
    for (int i = 0; i < points_per_round; ++i) {
      const int part = random.integer(0, static_cast<int>(shards.triangles.size()) - 1);
      const float u = random.number(0, 1), v = random.number(0, 1 - u);
      const Point on = scene.point_on(part, u, v), beside = on + random.direction() * 0.01F;
      ASSERT_TRUE(contains(model.at({}), on));
      ASSERT_TRUE(contains(surface.at({}), on));
      if (scene.touches_any(beside, 1e-6)) continue;
      ASSERT_EQ(contains(model.at({}), beside), scene.winding(beside) > 0.5) << round;
      ASSERT_FALSE(contains(surface.at({}), beside));
    }
  }
}

TEST(Contains, AVastFloorDoesNotGrowThick) {
  const Box floor{{0, -1, 0}, {1e6, 1, 1e6}};
  const Model model = box_model({floor});
  for (const Shape& shape : {Shape(floor), Shape(model.at({}))}) {
    EXPECT_TRUE(contains(shape, {5, 0, 5}));
    EXPECT_FALSE(contains(shape, {5, 1e-5, 5}));
  }
}

TEST(HasInside, SolidsDoWhetherClosedOrNot) {
  Mesh bowl = sphere_mesh(16);
  bowl.triangles.resize(bowl.triangles.size() * 3 / 4);
  const Mesh leaf = cuboid({-1, -1, 0}, {1, 1, 1e-4F});
  for (const Mesh& mesh : {cube(), inverted(torus()), bowl, leaf, joined(cube(), cube())}) {
    EXPECT_TRUE(solid(mesh).has_inside());
    EXPECT_FALSE(hollow(mesh).has_inside());
  }
  EXPECT_TRUE(box_model({Box{}}).has_inside());
}

TEST(HasInside, SheetsAndDoubledFacesDoNot) {
  Random random(3);
  for (int round = 0; round < 10; ++round) {
    const Quat rotation = random.rotation();
    for (Mesh mesh : {terrain(1, 0), terrain(40, 0), terrain(40, 0.1F), soup(random, 1),
                      joined(cube(), inverted(cube())), joined(torus(), inverted(torus())),
                      joined(terrain(), inverted(terrain()))}) {
      for (Vec3& v : mesh.vertices) v = reference::rotated(rotation, v).rounded();
      EXPECT_FALSE(solid(mesh).has_inside()) << mesh.triangles.size() << " triangles";
    }
  }
}

TEST(HasInside, ASmallSolidIsFoundAmongManySheets) {
  const Mesh rock = moved(resized(cube(), 0.01F), {0, 0, 1});
  const Mesh sheet = terrain(60, 0);
  for (const Mesh& rest : {sheet, joined(sheet, inverted(sheet))}) {
    for (const Model& model : {solid(joined(rest, rock)), solid(joined(rock, rest))}) {
      EXPECT_TRUE(contains(model.at({}), {0, 0, 1}));
      EXPECT_FALSE(contains(model.at({}), {0, 0, 0.5}));
    }
  }
}

TEST(HasInside, ASolidIsFoundThatIsWeldedToALargeSheet) {
  const Mesh sheet = terrain(64, 0), hut = cuboid({0, 0, 0}, {0.125, 0.125, 0.125});
  for (std::size_t place = sheet.triangles.size(); place > sheet.triangles.size() - 40; --place) {
    Mesh mesh = joined(sheet, inverted(hut));
    std::rotate(mesh.triangles.begin() + place, mesh.triangles.end() - 12, mesh.triangles.end());
    EXPECT_TRUE(solid(mesh).has_inside()) << place;
  }
}

}  // namespace
}  // namespace core_test
