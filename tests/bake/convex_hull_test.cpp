#include "bake/part_reference.hpp"
#include "support/float_traps.hpp"

namespace {

using namespace baking_checks;

Hull checked_hull(const std::vector<Vec3>& points, int max_vertices) {
  Hull hull = *convex_hull(points, max_vertices);
  expect_sound(hull, max_vertices);
  EXPECT_TRUE(std::ranges::all_of(points, [&](const Vec3& point) { return Holds{point}(hull); }));
  const Result<Model> model = Model::from_parts(std::vector<Part>{hull});
  EXPECT_TRUE(model) << model.error().message;
  return hull;
}

std::vector<Vec3> points_on_sphere(int count) {
  Random random(1);
  std::vector<Vec3> points(count);
  for (Vec3& point : points) point = random.direction();
  return points;
}

TEST(ConvexHull, KeepsOnlyTheCornersOfALattice) {
  std::vector<Vec3> points;
  for (const float x : {0.5F, 0.1F, 1.0F}) {
    for (const float y : {0.0F, -3.0F, 7.0F}) {
      for (const float z : {0.2F, 0.3F, 0.001F}) points.emplace_back(x, y, z);
    }
  }
  const Hull hull = checked_hull(points, 64);
  ASSERT_EQ(hull.mesh.vertices.size(), 8U);
  for (const Vec3& vertex : hull.mesh.vertices) EXPECT_EQ(std::ranges::count(points, vertex), 1);
}

TEST(ConvexHull, IsThePointsOwnWhenTheyAreFewEnough) {
  const std::vector<Vec3> points = points_on_sphere(64);
  EXPECT_TRUE(std::ranges::is_permutation(checked_hull(points, 64).mesh.vertices, points));
}

// No hull of 32 vertices around a sphere has less than about 1.06 times its area.
TEST(ConvexHull, GrowsLittleWhenLimited) {
  for (const int count : {600, 4000}) {
    EXPECT_LT(area(checked_hull(points_on_sphere(count), 32).mesh), 1.11 * 4 * std::numbers::pi);
  }
}

TEST(ConvexHull, KeepsAnyLimitAroundABox) {
  for (int limit = 4; limit < 8; ++limit) {
    EXPECT_LT(area(checked_hull(cube().vertices, limit).mesh), 6 * 24);
  }
}

TEST(ConvexHull, GivesVolumeToAPointALineAndAPolygon) {
  checked_hull({{0, 0, 0}}, 8);
  checked_hull({{1, 2, 3}, {1, 2, 3}}, 4);
  EXPECT_LT(area(checked_hull({{0, 0, 0}, {1, 2, 2}, {2, 4, 4}}, 16).mesh), 0.01);
  EXPECT_NEAR(area(checked_hull({{0, 0, 0}, {3, 0, 4}, {3, 1, 4}, {0, 1, 0}}, 8).mesh), 10, 0.02);
}

TEST(ConvexHull, HoldsAnyPointsAtAnyScaleAndDistance) {
  Random random(2);
  for (int round = 0; round < 150; ++round) {
    SCOPED_TRACE(round);
    const Vec3 radii{1, random.magnitude(-12, 0), round % 5 == 0 ? 0 : random.magnitude(-26, 0)};
    const Quat rotation = round % 2 == 0 ? Quat{} : random.rotation();
    const Vec3 offset = random.direction() * (round % 3 == 0 ? random.magnitude(0, 22) : 0);
    const float scale = round % 7 == 0 ? random.magnitude(-80, 20) : 1;
    std::vector<Vec3> points(random.integer(1, 60));
    for (Vec3& point : points) {
      const Vec3 v = round % 4 == 0 ? random.lattice_vector(-2, 2) : random.direction();
      point = (to_float(turn(rotation, {v.x * radii.x, v.y * radii.y, v.z * radii.z})) + offset) *
              scale;
    }
    checked_hull(points, random.integer(4, 24));
  }
}

TEST(ConvexHull, NamesWhatIsWrong) {
  EXPECT_EQ(convex_hull({}).error().message, "there are no points to fit");
  EXPECT_EQ(convex_hull(cube().vertices, 3).error().message, "max_vertices must be at least 4");
  EXPECT_EQ(convex_hull(resized(cube(), 3e38F).vertices, 4).error().code, ErrorCode::too_large);
  const MaskedFloatTraps masked;
  const std::vector<Vec3> points{{0, 0, 0}, {infinity, 0, 0}};
  EXPECT_EQ(convex_hull(points).error().message, "point 1 is not finite");
}

}  // namespace
