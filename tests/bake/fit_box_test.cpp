#include <gtest/gtest.h>

#include "bake/reference.hpp"
#include "support/float_traps.hpp"

namespace {

using namespace baking_checks;

constexpr Quat askew{1, 2, 3, 4};

std::vector<Vec3> turned(std::vector<Vec3> points, const Quat& rotation) {
  for (Vec3& point : points) point = to_float(turn(rotation, point));
  return points;
}

std::vector<Vec3> random_cloud(Random& random, int count) {
  const Vec3 reach{1, random.number(0.3F, 1), random.number(0.01F, 1)};
  std::vector<Vec3> points(count);
  for (Vec3& point : points) {
    const Vec3 v = random.vector(-1, 1);
    point = {v.x * reach.x, v.y * reach.y, v.z * reach.z};
  }
  return turned(points, random.rotation());
}

double volume_at(const std::vector<Vec3>& points, const Quat& rotation) {
  Point low{infinity, infinity, infinity}, high{-infinity, -infinity, -infinity};
  for (const Vec3& point : points) {
    const Point p = into_box({.rotation = rotation}, point);
    low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z)};
    high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
  }
  return (high.x - low.x) * (high.y - low.y) * (high.z - low.z);
}

/// Random descents over the rotations, from many starts.
double least_volume_found(const std::vector<Vec3>& points, Random& random) {
  double least = infinity;
  for (int start = 0; start < 20; ++start) {
    Quat best = random.rotation();
    double best_volume = volume_at(points, best);
    float step = 0.5F;
    for (int round = 0; round < 300; ++round, step *= 0.975F) {
      const Quat d = random.rotation();
      const Quat q{best.x + d.x * step, best.y + d.y * step, best.z + d.z * step,
                   best.w + d.w * step};
      if (const double tried = volume_at(points, q); tried < best_volume) {
        best = q;
        best_volume = tried;
      }
    }
    least = std::min(least, best_volume);
  }
  return least;
}

void expect_holds_all(const Box& box, const std::vector<Vec3>& points) {
  const Quat& q = box.rotation;
  EXPECT_NEAR(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w, 1, 1e-6);
  EXPECT_TRUE(std::ranges::all_of(points, [&](const Vec3& point) { return holds(box, point); }));
}

void expect_half_sizes(const std::vector<Vec3>& points, const std::array<float, 3>& expected) {
  const Box box = *fit_box(points);
  expect_holds_all(box, points);
  for (int k = 0; k < 3; ++k) EXPECT_NEAR(sorted_half_sizes(box)[k], expected[k], 1e-5) << k;
}

TEST(FitBox, FindsATurnedCube) { expect_half_sizes(turned(cube().vertices, askew), {1, 1, 1}); }

TEST(FitBox, FindsTheCubeAroundATetrahedronThoughNoFaceIsFlush) {
  expect_half_sizes(turned({{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}}, askew), {1, 1, 1});
}

TEST(FitBox, FitsFlatCollinearAndSinglePoints) {
  for (const Quat& rotation : {Quat{}, askew}) {
    expect_half_sizes(turned({{0, 0, 0}, {3, 4, 0}, {3, 4, 2}, {0, 0, 2}}, rotation), {2.5, 1, 0});
    expect_half_sizes(turned({{0, 0, 0}, {1, 2, 2}, {2, 4, 4}}, rotation), {3, 0, 0});
    expect_half_sizes(turned({{1, 2, 3}}, rotation), {0, 0, 0});
    expect_half_sizes(turned({{1, 2, 3}, {1, 2, 3}, {1, 2, 3}}, rotation), {0, 0, 0});
  }
}

TEST(FitBox, KeepsTheModelsOwnAxesAndNumbersWhereTheyAreAsGood) {
  const Box given{{5, -2, 0.5}, {1, 3, 2}};
  const Box box = *fit_box(mesh_of({given}).vertices);
  EXPECT_EQ(box.center, given.center);
  EXPECT_EQ(box.half_size, given.half_size);
  EXPECT_EQ(box.rotation, Quat{});
}

TEST(FitBox, IsNoLargerThanALongRandomSearchFinds) {
  Random random(1);
  for (int cloud = 0; cloud < 40; ++cloud) {
    SCOPED_TRACE(cloud);
    const std::vector<Vec3> points = random_cloud(random, 4 + cloud);
    const Box box = *fit_box(points);
    expect_holds_all(box, points);
    EXPECT_LE(volume(box), least_volume_found(points, random) * 1.0001);
  }
}

TEST(FitBox, FindsTheAxisOfAFinelyDividedCylinder) {
  std::vector<Vec3> rims;
  for (int step = 0; step < 1200; ++step) {
    const auto [x, y] = on_circle(static_cast<float>(step) / 1200);
    rims.insert(rims.end(), {{x, y, -3}, {x, y, 3}});
  }
  expect_half_sizes(turned(rims, askew), {3, 1, 1});
}

TEST(FitBox, FitsAtAnyScaleAndThinness) {
  for (const float scale : {1e-30F, 1.0F, 1e30F}) {
    for (const float thickness : {1e-2F, 1e-4F, 1e-6F, 1e-8F}) {
      const Vec3 half = Vec3{2, 1, thickness} * scale;
      const std::vector<Vec3> points = mesh_of({{{}, half, askew}}).vertices;
      const Box box = *fit_box(points);
      expect_holds_all(box, points);
      EXPECT_NEAR(sorted_half_sizes(box)[1] / scale, 1, 1e-4) << scale << " " << thickness;
      EXPECT_NEAR(sorted_half_sizes(box)[2] / scale, thickness, 2e-6);
    }
  }
}

TEST(FitBox, NamesWhatIsWrong) {
  EXPECT_EQ(fit_box({}).error().message, "there are no points to fit");
  const std::vector<Vec3> vast{{-3e38F, -3e38F, -3e38F}, {3e38F, 3e38F, 3e38F}};
  EXPECT_EQ(fit_box(vast).error().code, ErrorCode::too_large);
  EXPECT_FALSE(fit_upright_box(vast, {0, 0, 0}));
  const support::MaskedFloatTraps masked;
  const std::vector<Vec3> points{{0, 0, 0}, {0, infinity, 0}};
  EXPECT_EQ(fit_box(points).error().message, "point 1 is not finite");
}

TEST(FitUprightBox, IsTheSmallestThatTurnsAboutUpAlone) {
  Random random(1);
  for (int cloud = 0; cloud < 20; ++cloud) {
    const std::vector<Vec3> points = random_cloud(random, 3 + cloud);
    const Box box = *fit_upright_box(points, {0, 7, 0});
    expect_holds_all(box, points);
    EXPECT_EQ(box.rotation.x, 0);
    EXPECT_EQ(box.rotation.z, 0);
    for (int step = 0; step < 500; ++step) {
      ASSERT_LE(volume(box), volume_at(points, {0, static_cast<float>(step), 0, 1200}) * 1.0001);
    }
  }
}

TEST(FitUprightBox, TakesAnyDirectionAsUp) {
  const std::vector<Vec3> points = mesh_of({{{}, {3, 2, 1}, askew}}).vertices;
  EXPECT_NEAR(volume(*fit_upright_box(points, to_float(turn(askew, {0, 1, 0})))), 48, 1e-3);
  EXPECT_GT(volume(*fit_upright_box(points, {1, 1, 0})), 60);
}

}  // namespace
