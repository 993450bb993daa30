#include <gtest/gtest.h>

#include <nestbox/nestbox.hpp>

#include "bake/reference.hpp"
#include "support/every_target.hpp"
#include "support/float_traps.hpp"

namespace {

using namespace baking_checks;

/// Bakes, and checks what every bake promises.
std::vector<Box> checked_bake(const Mesh& mesh, const BakeOptions& options) {
  std::vector<Box> boxes = *bake_boxes(mesh, options);
  EXPECT_LE(std::ssize(boxes), options.max_boxes);
  EXPECT_EQ(bare_points(mesh, boxes), 0);
  for (const Box& box : boxes) {
    EXPECT_TRUE(is_valid(box));
    EXPECT_EQ(box.center, Point(to_float(box.center)));
  }
  return boxes;
}

bool is_hit_along_z(const std::vector<Box>& boxes, double x, double y) {
  const Model model = *Model::from_boxes(boxes);
  return raycast_any({{x, y, 9}, {0, 0, -1}}, model.at({}));
}

Mesh window_and_rod() {
  return mesh_of({{{0, 1.5, 0}, {2, 0.5, 0.1F}},
                  {{0, -1.5, 0}, {2, 0.5, 0.1F}},
                  {{1.5, 0, 0}, {0.5, 1, 0.1F}},
                  {{-1.5, 0, 0}, {0.5, 1, 0.1F}},
                  {{3.5, 0, 0}, {1.5, 0.001F, 0.001F}}});
}

/// The twelve edges of a cube, as beams.
Mesh cage() {
  std::vector<Box> beams;
  for (const double a : {-1, 1}) {
    for (const double b : {-1, 1}) {
      beams.push_back({{0, a, b}, {1.1F, 0.1F, 0.1F}});
      beams.push_back({{a, 0, b}, {0.1F, 1.1F, 0.1F}});
      beams.push_back({{a, b, 0}, {0.1F, 0.1F, 1.1F}});
    }
  }
  return mesh_of(beams);
}

TEST(BakeBoxes, ACubeIsOneExactBox) {
  const std::vector<Box> boxes = checked_bake(cube(), {});
  ASSERT_EQ(boxes.size(), 1U);
  EXPECT_EQ(boxes[0].half_size, unit_cube.half_size);
  EXPECT_EQ(boxes[0].rotation, Quat{});
}

TEST(BakeBoxes, ASlabIsOneBoxHoweverItIsTurned) {
  for (const Quat& rotation : {Quat{}, Quat{1, 2, 3, 4}}) {
    EXPECT_EQ(checked_bake(mesh_of({{{}, {0.5, 0.5, 5e-5F}, rotation}}), {8}).size(), 1U);
  }
}

TEST(BakeBoxes, TakesThreeTrianglesOnOneEdgeAndAReversedCopy) {
  const Mesh fins{{{0, 0, 0}, {0, 0, 1}, {1, 0, 0}, {0, 1, 0}, {-1, -1, 0}},
                  {{0, 1, 2}, {0, 1, 3}, {0, 1, 4}, {2, 1, 0}}};
  EXPECT_EQ(checked_bake(fins, {3}).size(), 3U);
}

TEST(BakeBoxes, KeepsTheLimitWithMorePartsThanBoxes) {
  std::vector<Box> cubes;
  for (int row = 0; row < 5; ++row) {
    for (int column = 0; column < 5; ++column) {
      cubes.push_back({{4.0 * column, 4.0 * row, 0}, {1, 1, 1}});
    }
  }
  EXPECT_EQ(volume(checked_bake(mesh_of(cubes), {1}).at(0)), 18 * 18 * 2);
}

TEST(BakeBoxes, LeavesAWindowOpenAndKeepsAThinRod) {
  const std::vector<Box> boxes = checked_bake(window_and_rod(), {8});
  EXPECT_FALSE(is_hit_along_z(boxes, 0, 0));
  EXPECT_TRUE(is_hit_along_z(boxes, 4.9, 0));
  EXPECT_EQ(boxes.size(), 5U);
  EXPECT_LT(score_boxes(window_and_rod(), boxes)->slack, 0.01);
  for (const Box& box : boxes) EXPECT_EQ(box.rotation, Quat{});
}

TEST(BakeBoxes, OpensACageThoughNoSingleCutGainsAnything) {
  EXPECT_LT(score_boxes(cage(), checked_bake(cage(), {12}))->phantom_hits, 0.01);
}

TEST(BakeBoxes, HoldsTheSolidInside) {
  Mesh open_sphere = sphere_mesh(16);
  open_sphere.triangles.resize(open_sphere.triangles.size() - 64);
  for (const Mesh& mesh : {sphere_mesh(16), open_sphere}) {
    const std::vector<Box> boxes = checked_bake(mesh, {4});
    Random random(1);
    for (int sample = 0; sample < 20'000; ++sample) {
      const Vec3 point = random.vector(-0.54F, 0.54F);
      ASSERT_TRUE(any_holds(boxes, point)) << sample;
    }
  }
}

TEST(BakeBoxes, CoversLargeTrianglesAtAnyScaleAndDistance) {
  Random random(1);
  const std::array<std::pair<float, Vec3>, 3> places{
      {{1e-30F, {}}, {1e30F, {}}, {1, {1e6, -3e5, 7e4}}}};
  for (const auto& [scale, offset] : places) {
    SCOPED_TRACE(scale);
    checked_bake(moved(resized(soup(random, 6, 1), scale), offset), {2});
  }
}

TEST(BakeBoxes, CoversTrianglesWithNoArea) {
  checked_bake({{{1, 2, 3}}, {{0, 0, 0}}}, {4});
  checked_bake({{{0, 0, 0}, {1, 2, 2}, {2, 4, 4}}, {{0, 1, 2}}}, {4});
  checked_bake({{{0, 0, 0}, {1, 0, 0}, {0, 1, 1}, {5, 5, 2}}, {{0, 1, 1}, {0, 2, 0}, {3, 3, 3}}},
               {3});
}

TEST(BakeBoxes, CoversSoupsWithFlatRepeatedAndCollapsedTriangles) {
  Random random(2);
  for (int round = 0; round < 12; ++round) {
    SCOPED_TRACE(round);
    Mesh mesh = soup(random, 1 + round, 1);
    for (Vec3& v : mesh.vertices)
      v = {std::round(v.x), std::round(v.y), round % 3 == 0 ? 0 : std::round(v.z)};
    EXPECT_FALSE(score_boxes(mesh, checked_bake(mesh, {2 + round % 3}))->hole);
  }
}

TEST(BakeBoxes, IgnoresVerticesThatNoTriangleUses) {
  const support::MaskedFloatTraps masked;
  Mesh mesh = cube();
  mesh.vertices.insert(mesh.vertices.end(), {{3e38F, 0, 0}, {infinity, 0, 0}});
  EXPECT_EQ(volume(checked_bake(mesh, {1}).at(0)), 8);
}

TEST(BakeBoxes, StopsOnceTheSlackIsWithinTolerance) {
  const Mesh corner = mesh_of({{{0, 0, 0}, {4, 1, 1}}, {{3, 4, 0}, {1, 3, 1}}, {{}, {1, 1, 1.2F}}});
  const std::vector<Box> boxes = checked_bake(corner, {.tolerance = 0.25F});
  EXPECT_EQ(boxes.size(), 2U);
  EXPECT_LE(score_boxes(corner, boxes)->slack, 0.25);
}

TEST(BakeBoxes, GivesTheSameBitsWithWideAndNarrowRegisters) {
  const Mesh steps = mesh_of({{{}, {2, 1, 1}, {1, 2, 3, 4}}, {{2, 0, 0}, {2, 0.5, 0.5}}});
  std::vector<Box> first;
  on_every_target([&](const Target& target) {
    if (target.slowness > 2) return;  // A bake in scalar code takes too long.
    const std::vector<Box> boxes = *bake_boxes(steps, {2});
    if (first.empty()) first = boxes;
    ASSERT_EQ(boxes.size(), first.size());
    for (std::size_t index = 0; index < boxes.size(); ++index) {
      EXPECT_EQ(boxes[index].center, first[index].center);
      EXPECT_EQ(boxes[index].half_size, first[index].half_size);
      EXPECT_EQ(boxes[index].rotation, first[index].rotation);
    }
  });
}

TEST(BakeBoxes, ReportsRisingProgressUpToOne) {
  std::vector<float> reports;
  checked_bake(sphere_mesh(), {.max_boxes = 2, .progress = [&](float done) {
                                 reports.push_back(done);
                                 return true;
                               }});
  ASSERT_GT(reports.size(), 5U);
  EXPECT_TRUE(std::ranges::is_sorted(reports));
  EXPECT_EQ(reports.back(), 1);
}

TEST(BakeBoxes, StopsForGoodWhenCanceled) {
  for (const int last_call : {1, 2, 6}) {
    int calls = 0;
    const auto result = bake_boxes(
        sphere_mesh(), {.max_boxes = 4, .progress = [&](float) { return ++calls < last_call; }});
    EXPECT_EQ(result.error().code, ErrorCode::canceled);
    EXPECT_EQ(calls, last_call);
  }
}

TEST(BakeBoxes, StopsForGoodWhenCanceledOnAMeshThatIsOneBox) {
  int calls = 0;
  const auto count_to = [&](int last_call) {
    calls = 0;
    return bake_boxes(cube(), {.progress = [&](float) { return ++calls != last_call; }});
  };
  ASSERT_TRUE(count_to(0));
  for (int last_call = calls; last_call > 0; --last_call) {
    EXPECT_EQ(count_to(last_call).error().code, ErrorCode::canceled);
    EXPECT_EQ(calls, last_call);
  }
}

TEST(BakeBoxes, NamesWhatIsWrong) {
  Mesh mesh = cube();
  EXPECT_EQ(bake_boxes(mesh, {0}).error().message, "max_boxes must be at least 1");
  EXPECT_EQ(bake_boxes(mesh, {8, -1}).error().message, "tolerance must not be negative or NaN");
  EXPECT_EQ(bake_boxes({}).error().message, "there are no triangles");
  const support::MaskedFloatTraps masked;
  mesh.vertices[5].y = infinity;
  EXPECT_TRUE(bake_boxes(mesh).error().message.starts_with("vertex 5 "));
  mesh.triangles[0][0] = 8;
  EXPECT_TRUE(bake_boxes(mesh).error().message.starts_with("triangle 0 "));
}

}  // namespace
