#include <gtest/gtest.h>

#include "bake/reference.hpp"

namespace {

using namespace baking_checks;

BoxScore score_of(const Mesh& mesh, const std::vector<Box>& boxes) {
  return *score_boxes(mesh, boxes);
}

/// The share of random points on a mesh of one triangle that some part holds.
template <class Parts>
double sampled_coverage(const Mesh& mesh, const Parts& parts, Random& random) {
  constexpr int samples = 10'000;
  int covered = 0;
  for (int sample = 0; sample < samples; ++sample) {
    const Point on_edge = mix(mesh.vertices[0], mesh.vertices[1], random.number(0, 1));
    covered +=
        any_holds(parts, mix(mesh.vertices[2], on_edge, std::sqrt(random.number(0, 1)))) ? 1 : 0;
  }
  return 1.0 * covered / samples;
}

TEST(ScoreBoxes, AnExactBoxIsPerfectWhereverItIs) {
  for (const Box& box : {unit_cube, Box{{1000.1, 0, 0}, {0.1F, 0.2F, 0.3F}, {1, 2, 3, 4}}}) {
    const BoxScore score = score_of(mesh_of({box}), {box});
    EXPECT_FALSE(score.hole);
    EXPECT_EQ(score.coverage, 1);
    EXPECT_LT(score.phantom_hits, 1e-3);
    EXPECT_LT(score.slack, 1e-4);
  }
}

// The lines that cross a convex body are in proportion to its area. Overlap must not count twice.
TEST(ScoreBoxes, PhantomHitsFollowTheRatioOfAreas) {
  const BoxScore score = score_of(cube(), {{{-0.5, 0, 0}, {1.5, 2, 3}}, {{1, 0, 0}, {1, 2, 3}}});
  EXPECT_NEAR(score.phantom_hits, 1 - 24.0 / 128, 0.003);
  EXPECT_NEAR(score.slack, std::sqrt(6.0), 1e-5);
}

TEST(ScoreBoxes, FindsSlackInTheMiddleOfAFace) {
  const Mesh posts = mesh_of({{{-3, 0, 0}, {1, 1, 1}}, {{2.5, 0, 0}, {1.5, 1, 1}}});
  EXPECT_NEAR(score_of(posts, {{{}, {4, 1, 1}}}).slack, 1.5, 0.002);
}

TEST(ScoreBoxes, AFaceBuriedInAnotherBoxHasNoSlack) {
  Mesh room = mesh_of({unit_cube, {{}, {0.9F, 0.9F, 0.9F}}});
  for (std::size_t inner = 12; inner < 24; ++inner) std::ranges::reverse(room.triangles[inner]);
  EXPECT_LT(score_of(room, {unit_cube, {{}, {0.1F, 0.1F, 0.1F}}}).slack, 1e-5);
}

TEST(ScoreBoxes, CoverageIsTheShareOfTheArea) {
  EXPECT_NEAR(score_of(cube(), {{{0.5, 0, 0}, {0.5, 1, 1}}}).coverage, 0.5, 1e-5);
  EXPECT_NEAR(score_of(cube(), {{{}, {0.5, 0.5, 0.5}}}).coverage, 0, 1e-12);
}

TEST(ScoreBoxes, FindsACrackThatSamplesWouldMiss) {
  const Mesh sheet{{{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}, {-1, 1, 0}}, {{3, 3, 3}, {0, 1, 2}}};
  const auto halves = [](double gap) {
    return std::vector<Box>{{{-1, 0, 0}, {1, 1, 0}}, {{1 + gap, 0, 0}, {1, 1, 0}}};
  };
  EXPECT_FALSE(score_of(sheet, halves(0)).hole);

  const std::optional<Hole> hole = score_of(sheet, halves(2e-5)).hole;
  ASSERT_TRUE(hole);
  EXPECT_EQ(hole->triangle, 1U);
  EXPECT_NEAR(hole->point.x, 1e-5, 5e-6);
}

TEST(ScoreBoxes, CoverageAgreesWithSamplingUnderRandomBoxes) {
  Random random(1);
  for (int round = 0; round < 3; ++round) {
    const Mesh mesh =
        moved(Mesh{{{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}}, {{0, 1, 2}}}, random.vector(-0.2F, 0.2F));
    std::vector<Box> boxes(12);
    for (Box& box : boxes)
      box = {random.vector(-0.7F, 0.7F), {0.5F, 0.3F, 0.2F}, random.rotation()};
    const double sampled = sampled_coverage(mesh, boxes, random);
    EXPECT_NEAR(score_of(mesh, boxes).coverage, sampled, 0.02);
  }
}

TEST(ScoreBoxes, ATriangleWithNoAreaCanBeAHole) {
  const Mesh wire{{{0, 0, 0}, {4, 0, 0}}, {{0, 1, 1}}};
  EXPECT_TRUE(score_of(wire, {{{}, {}}, {{4, 0, 0}, {}}}).hole);
  EXPECT_FALSE(score_of(wire, {{{2, 0, 0}, {2, 0, 0}}}).hole);
}

TEST(ScoreBoxes, BoxesWithNoAreaHaveNoPhantomHits) {
  const Mesh point{{{1, 2, 3}}, {{0, 0, 0}}};
  const BoxScore score = score_of(point, {{{1, 2, 3}, {}}});
  EXPECT_EQ(std::tuple(score.coverage, score.phantom_hits, score.slack), std::tuple(1, 0, 0));
  EXPECT_EQ(face_cubes(point)->size(), 1U);
}

TEST(ScoreBoxes, RefusesInvalidBoxes) {
  const Mesh mesh = cube();
  EXPECT_EQ(score_boxes(mesh, {}).error().message, "there are no boxes");
  const std::vector<Box> boxes{unit_cube, {{}, {1, -1, 1}}};
  EXPECT_TRUE(score_boxes(mesh, boxes).error().message.starts_with("box 1 "));
}

// Each is around the cube, whose area is 24.
TEST(ScoreParts, PhantomHitsAndSlackOfEachKindAreThoseOfItsFormula) {
  constexpr double pi = std::numbers::pi;
  const Point a{0, 0, -2}, b{0, 0, 2};
  const std::vector<std::tuple<Part, double, double>> cases{
      {Sphere{{}, 2}, 16 * pi, 1},
      {Capsule{a, b, 2}, 32 * pi, 3},
      {Cylinder{a, b, 2}, 24 * pi, std::sqrt(2.0)},
      {Hull{cuboid({-2, -2, -3}, {2, 2, 3})}, 128, std::sqrt(6.0)}};
  for (const auto& [part, area, slack] : cases) {
    const BoxScore score = *score_parts(cube(), {&part, 1});
    EXPECT_FALSE(score.hole);
    EXPECT_NEAR(score.phantom_hits, 1 - 24 / area, 0.004);
    EXPECT_NEAR(score.slack, slack, 0.005);
  }
}

TEST(ScoreParts, CoverageAgreesWithSamplingUnderRandomParts) {
  Random random(1);
  const Mesh sheet{{{-1, -1, 0.1F}, {1, -1, 0}, {0, 1, 0}}, {{0, 1, 2}}};
  std::vector<Part> parts;
  for (int round = 0; round < 3; ++round) {
    const auto place = [&] { return random.vector(-0.4F, 0.4F); };
    parts = {Sphere{place(), 0.45F}, Capsule{place(), place(), 0.3F},
             Cylinder{place(), place(), 0.4F}, *convex_hull(soup(random, 2).vertices)};
    const double sampled = sampled_coverage(sheet, parts, random);
    const BoxScore score = *score_parts(sheet, parts);
    EXPECT_NEAR(score.coverage, sampled, 0.015);
    ASSERT_TRUE(score.hole);
    EXPECT_FALSE(any_holds(parts, score.hole->point));
  }
}

TEST(ScoreParts, FindsAPinholeBetweenSpheresAndACrackBetweenCylinders) {
  const Mesh sheet{{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}}, {{0, 1, 2}, {0, 2, 3}}};
  const auto spheres = [&](float radius) {
    std::vector<Part> parts;
    for (const Vec3& corner : sheet.vertices)
      parts.emplace_back(Sphere{corner + Vec3{0.1F, 0, 0}, radius});
    return score_parts(sheet, parts)->hole;
  };
  EXPECT_FALSE(spheres(1.41422F));
  EXPECT_TRUE(spheres(1.4141F));
  const auto cylinders = [&](double gap) {
    const std::vector<Part> parts{Cylinder{{-1, 0, 0}, {0.3, 0, 0}, 1},
                                  Cylinder{{0.3 + gap, 0, 0}, {1, 0, 0}, 1}};
    return score_parts(sheet, parts)->hole;
  };
  EXPECT_FALSE(cylinders(0));
  EXPECT_TRUE(cylinders(3e-5));
}

TEST(ScoreParts, TheInsideOfAHollowMeshIsSlack) {
  const std::vector<Part> parts{unit_cube};
  EXPECT_NEAR(score_parts(cube(), parts, {.hollow = true})->slack, 1, 1e-3);
}

TEST(ScoreParts, RefusesInvalidParts) {
  const std::vector<Part> parts{unit_cube, Hull{torus()}};
  EXPECT_TRUE(score_parts(cube(), parts).error().message.starts_with("part 1 "));
}

TEST(FaceCubes, PutsACubeOnEachTriangleThatHasRoom) {
  const Mesh mesh = cube();
  const std::vector<Box> cubes = *face_cubes(mesh, {.max_overlaps = 12});
  ASSERT_EQ(cubes.size(), 12U);
  EXPECT_EQ(cubes[0].center, Point(Vec3(-1, -1.0F / 3, 1.0F / 3)));
  EXPECT_EQ(cubes[0].half_size, Vec3(0.35F, 0.35F, 0.35F));
  EXPECT_TRUE(score_of(mesh, cubes).hole);
}

TEST(FaceCubes, DropsACubeThatOverlapsTooMany) {
  Mesh mesh = cube();
  mesh.triangles.assign(9, mesh.triangles[0]);
  EXPECT_EQ(face_cubes(mesh)->size(), 3U);
  EXPECT_EQ(face_cubes(mesh, {.max_overlaps = 0})->size(), 1U);
  EXPECT_FALSE(face_cubes(mesh, {.size = 0}));
  EXPECT_FALSE(face_cubes(mesh, {.max_overlaps = -1}));
}

}  // namespace
